#pragma once

#include "sim/agents/formats/creature.hpp"

namespace myxo::agents {

// A creature that is ready to be stamped, with its angle and its scale.
class CreatureStamp {
 public:
  // `world` has the parameters of the world to stamp into, and must outlive this.
  CreatureStamp(Creature creature, const Parameters& world);

  const Creature& creature() const { return creature_; }
  // Has "angle" and "scale". Until the scale is set, it follows the world's radius.
  Parameters& settings();
  void turn();
  void flip();
  // The cells as they are now turned and scaled. The pointer changes only when they do.
  std::shared_ptr<const CreatureCells> cells();
  // The values that the creature needs at its present scale, and that the world does not have.
  std::vector<std::pair<std::string, std::string>> missing_values();

 private:
  Creature creature_;
  CreatureCells original_;
  const Parameters& world_;
  Parameters settings_;
  bool is_mirrored_ = false;
  Orientation orientation_;  // That of `cells_`.
  std::shared_ptr<const CreatureCells> cells_;
};

// Returns the values of the rule that the world does not have, as `--set` takes them.
std::vector<std::pair<std::string, std::string>> values_missing_from(const Parameters& world,
                                                                     const CreatureRule& rule);

}  // namespace myxo::agents
