#pragma once

#include "sim/agents/model.hpp"

namespace myxo {

// One kernel for each of Model::rules. A mistake in the rules is an Error at the user's own line.
std::vector<Kernel> compile_rules(Device& device, const Model& model, const Parameters& parameters);

// What a kernel reported, in the model's own words.
Error explain_fault(const Model& model, const Fault& fault);

}  // namespace myxo
