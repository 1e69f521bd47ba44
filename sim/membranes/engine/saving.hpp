#pragma once

#include "sim/membranes/engine/rule_index.hpp"
#include "sim/membranes/engine/state.hpp"
#include "sim/state.hpp"

namespace myxo::membranes {

void save_state(StateWriter& writer, const System& system, const ComputationState& state);
// Checks all that the kernels rely on, and tells `rule_index` how the loaded membranes are nested.
ComputationState load_state(StateReader& reader, Context& context, RuleIndex& rule_index);

}  // namespace myxo::membranes
