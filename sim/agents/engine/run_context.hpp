#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// What every run of one model shares. It outlives them all.
struct RunContext {
  Device& device;
  const Model& model;
  const Parameters& parameters;
  const std::vector<Kernel>& rule_kernels;  // One for each of the model's rules.
  Engine engine;
  std::vector<std::string>& warnings;
};

}  // namespace myxo::agents
