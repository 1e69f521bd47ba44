#pragma once

#include "sim/agents/language/emit/launcher.hpp"

namespace myxo::agents {

struct CompiledRule {
  Kernel kernel;
  std::vector<Site> sites;
};

// One for each of Model::rules. Only the rules that this device has not seen before are compiled.
std::vector<CompiledRule> compile_rules(Device& device, const Model& model);

}  // namespace myxo::agents
