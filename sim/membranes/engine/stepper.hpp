#pragma once

#include "sim/membranes/engine/reshaper.hpp"
#include "sim/membranes/engine/rewriter.hpp"
#include "sim/membranes/engine/state.hpp"

namespace myxo::membranes {

// Takes the steps of a computation. A step selects its rules, plans its memory, rewrites the multisets, and
// then divides and dissolves membranes. Only the first two stages can refuse it, and they change nothing.
class Stepper {
 public:
  // The arguments must outlive it.
  Stepper(Context& context, RuleIndex& rules, ComputationState& state);

  void step();
  bool halted() const { return next_ && next_->fired.empty(); }
  const Tree* tree_before() const { return has_reshaped_ ? &other_tree_ : nullptr; }

 private:
  void look_ahead();
  void apply(const Selection& selection);
  void rewrite_and_reshape(const Selection& selection);

  Context& context_;
  RuleIndex& rules_;
  ComputationState& state_;
  Selector selector_{context_, rules_};
  Rewriter rewriter_{context_, rules_.system(), selector_};
  Reshaper reshaper_{context_, selector_};

  std::optional<Selection> next_;
  // A step builds its results in these. Afterwards `other_tree_` is the tree from before the step.
  Tree other_tree_;
  Store other_store_;
  bool has_reshaped_ = false;
};

}  // namespace myxo::membranes
