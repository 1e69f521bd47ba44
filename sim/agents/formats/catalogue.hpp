#pragma once

#include "sim/agents/formats/creature.hpp"

namespace myxo::agents {

// The creatures that a model can start from.
class Catalogue {
 public:
  // The value of the parameter `creature` for a world that starts as its model says.
  static constexpr const char* no_creature = "none";

  // A creature whose rule the model's `parameters` do not allow gets that as its `problem`.
  Catalogue(std::vector<Creature> creatures, Place place, const Parameters& parameters);

  const std::vector<Creature>& all() const { return creatures_; }
  // Takes a code or a name in any letter case, with ":2" for the second that has it. Returns null for
  // `no_creature`, and throws an Error at `place` if there is no such creature or if it is broken.
  const Creature* find(std::string_view typed, const Place& place = {}) const;
  // Throws an Error if every creature is broken.
  const Creature& first_whole() const;
  // Names each broken creature.
  std::vector<std::string> warnings() const;

 private:
  std::vector<const Creature*> matching(std::string_view typed) const;
  const Creature& find_any(std::string_view typed, const Place& place) const;

  std::vector<Creature> creatures_;
  Place place_;
};

}  // namespace myxo::agents
