#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// In a .cl file, a function is a rule by its name alone. These catch the slips that follow from that.

// Refuses a function whose parameters or result do not suit the rule that its name makes it.
void check_signature(Model& model, const EntryPoint& entry, Rule::Role role, int owner);
// Reports a function that nothing calls: as a mistake if it was surely meant to be a rule, and otherwise as a
// warning.
void check_unused_functions(Model& model);

}  // namespace myxo::agents
