#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// One kernel for each of Model::rules. A mistake in the rules is an Error at the user's own line.
std::vector<Kernel> compile_rules(Device& device, const Model& model, const Parameters& parameters);

}  // namespace myxo::agents
