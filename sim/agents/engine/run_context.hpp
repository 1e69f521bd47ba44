#pragma once

#include "sim/agents/language/emit/compile_rules.hpp"

namespace myxo::agents {

// What every run of one model shares. It outlives them all.
struct RunContext {
  Device& device;
  const Model& model;
  const Parameters& parameters;
  const std::vector<CompiledRule>& compiled;  // One for each of the model's rules.
  Engine engine;
  std::vector<std::string>& warnings;
  std::vector<std::string>& printed;  // The lines that rules have printed, until somebody takes them.
};

}  // namespace myxo::agents
