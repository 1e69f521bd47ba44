#pragma once

#include "sim/membranes/engine/selector.hpp"

namespace myxo::membranes {

// The columns that a step needs, and how evolution fills them.
struct Plan {
  Layout layout;  // With the rows as they are before the step.
  std::vector<Recipe> recipes;
  std::vector<Term> terms;
};

// Bounds every count that the step can make, so that no kernel has to look out for overflow.
// `broods` is empty unless membranes divide or dissolve.
Plan plan_step(const Workshop& workshop, const Rulebook& rules, const Store& store,
               const Selection& selection, std::span<const Brood> broods);

// Refuses a bound on a column's total that has reached `too_many`.
void check_total(std::uint64_t total, const System& system, Label label, Object object);

}  // namespace myxo::membranes
