#pragma once

#include "compute/device.hpp"
#include "sim/membranes/model/system.hpp"

namespace myxo {
class StateReader;
class StateWriter;
}  // namespace myxo

namespace myxo::membranes {

// The shape of a configuration, on the device. See tree.h.
struct Tree {
  Buffer membranes;  // A Membrane for each position.
  Buffer charges;    // A byte for each position.
  std::uint32_t positions = 0;
  std::uint32_t count = 0;  // Of membranes, with the skin.
  std::uint32_t skin = 0;   // Its position.
  std::uint32_t deepest = 0;
};

// How often a rule was used in one step.
struct Firing {
  std::uint32_t rule = 0;
  std::uint64_t times = 0;

  bool operator==(const Firing&) const = default;
};

struct ColonyOptions {
  std::uint64_t memory = UINT64_MAX;  // The most bytes it may take, if the device has them.
  bool plain = false;                 // Every count takes 64 bits, and is worked on alone.
};

// A P system that runs on a device.
class Colony {
 public:
  // `system` must outlive it.
  Colony(Device& device, const System& system, const ColonyOptions& options = {});
  // Goes on from what `save` wrote.
  Colony(Device& device, const System& system, const ColonyOptions& options, StateReader& reader);
  Colony(const Colony&) = delete;
  Colony& operator=(const Colony&) = delete;
  ~Colony();

  // Does nothing once halted. A step that would outgrow memory or a count is an Error, and is not taken.
  void step();
  std::uint64_t steps_done() const;
  // Whether no rule can be used.
  bool halted() const;
  // In the last step, in the order of the rules.
  const std::vector<Firing>& fired() const;

  const Tree& tree() const;
  // The tree before the last step, or null unless a membrane divided or dissolved in it.
  const Tree* tree_before() const;

  const Multiset& environment() const;
  Multiset contents(std::uint32_t position);
  // How many of each object all the membranes hold together.
  Multiset totals() const;
  // Writes a float for each position: how many of `object` are there. Returns a bound on them all.
  std::uint64_t count_into(Buffer& counts, Object object);
  Configuration configuration();
  std::uint64_t hash();
  void save(StateWriter& writer) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace myxo::membranes
