#pragma once

#include "sim/agents/engine/passes.hpp"
#include "sim/agents/engine/rule_launcher.hpp"

namespace myxo::agents {

// Takes several steps in one pass over the fields, where a step is one rule of the patches and then a
// diffusion. See launchers/patch_steps.cl.
class FusedSteps {
 public:
  FusedSteps(const RunContext& context, WorldState& state, RuleLauncher& launcher)
      : context_(context), state_(state), launcher_(launcher) {}

  // Whether the rule reads and changes nothing but what the kernel holds, and is small enough for sixteen
  // copies.
  static bool suits(const Model& model, const Rule& rule);

  // Takes `fused_steps` steps and returns true, or else changes nothing. The kernel is compiled in the
  // background, so unless `waits`, the first calls return false. So does every call once the rule has met a
  // fault.
  bool try_steps(const pass::RunRule& phase, std::span<const Rates> rates, bool waits);

 private:
  const RunContext& context_;
  WorldState& state_;
  RuleLauncher& launcher_;
  BackgroundKernels kernels_{context_, Launcher::fused_steps};
  std::vector<Rates> written_rates_;
  Buffer rates_;
  Buffer has_failed_;
  bool has_given_up_ = false;
};

}  // namespace myxo::agents
