#pragma once

#include "sim/membranes/engine/plan.hpp"
#include "sim/membranes/engine/reshaper.hpp"

namespace myxo::membranes {

// A configuration, and all it takes to get to the next. A step is selected and planned first, so that
// whatever refuses it does so before anything has changed.
class Colony::Engine {
 public:
  Engine(Device& device, const System& system, const ColonyOptions& options);
  Engine(Device& device, const System& system, const ColonyOptions& options, StateReader& reader);

  void step();
  void save(StateWriter& writer) const;

 private:
  friend class Colony;

  void look_ahead();
  bool fires(const Selection& selection, Rule::Kind kind) const;
  void take(const Selection& selection);
  bool prepare_recharges(const Selection& selection);
  void rewrite(Plan plan, const Selection& selection);
  void rewrite_and_reshape(const Selection& selection);

  Workshop workshop_;
  Rulebook rules_;
  Selector selector_{workshop_, rules_};
  Reshaper reshaper_{workshop_, selector_};

  Tree tree_;
  Store store_;
  Multiset environment_;
  std::uint64_t steps_done_ = 0;
  std::vector<Firing> fired_;
  std::optional<Selection> next_;

  Tree other_tree_;
  bool has_reshaped_ = false;
  Store other_store_;
  Buffer recipes_, terms_, recharge_starts_, recharges_, scratch_;
};

}  // namespace myxo::membranes
