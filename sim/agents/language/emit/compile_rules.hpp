#pragma once

#include "sim/agents/language/emit/launcher.hpp"

namespace myxo::agents {

struct CompiledRule {
  Kernel kernel;
  std::vector<Site> sites;
};

// One for each of Model::rules. Only the rules that this device has not seen before are compiled.
std::vector<CompiledRule> compile_rules(Device& device, const Model& model);

// A kernel for this rule with one of the other launchers.
Kernel compile_variant(Device& device, const Model& model, RuleId rule, Launcher launcher);

}  // namespace myxo::agents
