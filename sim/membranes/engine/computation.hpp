#pragma once

#include "sim/membranes/engine/stepper.hpp"
#include "sim/state.hpp"

namespace myxo::membranes {

// A P system running on a device: its current configuration, and the steps from each one to the next.
class Computation {
 public:
  // Starts from the initial configuration. `system` must outlive the computation.
  Computation(Device& device, const System& system, const EngineOptions& options = {});
  // Continues from what `save` wrote.
  Computation(Device& device, const System& system, const EngineOptions& options, StateReader& reader);
  Computation(const Computation&) = delete;
  Computation& operator=(const Computation&) = delete;

  // Does nothing once halted. A step that would outgrow memory or a count is an Error, and is not taken.
  void step() { stepper_.step(); }
  std::uint64_t steps_done() const { return state_.steps_done; }
  // Whether no rule can be used.
  bool halted() const { return stepper_.halted(); }
  const std::vector<Firing>& fired() const { return state_.fired; }

  const Tree& tree() const { return state_.tree; }
  // The tree before the last step, or null unless a membrane divided or dissolved in that step.
  const Tree* tree_before() const { return stepper_.tree_before(); }

  const Multiset& environment() const { return state_.environment; }
  Multiset contents(std::uint32_t position);
  // How many of each object all the membranes hold together.
  Multiset totals() const;
  // How many membranes have each label.
  std::vector<std::uint64_t> label_counts() const;
  // Writes the count of `object` at each position, as a float, and returns an upper bound on those counts.
  std::uint64_t count_into(Buffer& counts, Object object);
  Configuration configuration() const;
  std::uint64_t hash();
  void save(StateWriter& writer) const;

 private:
  Context context_;
  RuleIndex rules_;
  ComputationState state_;
  Stepper stepper_{context_, rules_, state_};
};

}  // namespace myxo::membranes
