#pragma once

#include "sim/membranes/engine/selector.hpp"

namespace myxo::membranes {

// The columns that a step needs, and how evolution fills them.
struct Plan {
  Layout layout;  // Its tables have the rows from before the step.
  std::vector<TermList> term_lists;
  std::vector<Term> terms;
};

// Bounds every count that the step can produce and makes the columns wide enough, so that no kernel has to
// check for overflow. `growths` is empty unless membranes divide or dissolve.
Plan plan_step(const Context& context, const RuleIndex& rules, const Store& store, const Selection& selection,
               std::span<const LabelGrowth> growths);

// Throws if `total`, a bound on a column's total, has reached `count_limit`.
void check_total(std::uint64_t total, const System& system, Label label, Object object);

}  // namespace myxo::membranes
