#pragma once

#include "compute/slicer.hpp"
#include "sim/agents/engine/background_kernels.hpp"
#include "sim/agents/engine/fault_log.hpp"
#include "sim/agents/engine/packed_params.hpp"
#include "sim/agents/engine/phase_buffers.hpp"
#include "sim/agents/engine/print_log.hpp"
#include "sim/agents/engine/run_context.hpp"

namespace myxo::agents {

// Launches the kernels of a model's rules. It offers each kernel every argument that a rule can have, by
// name.
class RuleLauncher {
 public:
  RuleLauncher(const RunContext& context, WorldState& state, PhaseBuffers& buffers, FaultLog& faults);

  // Call before any launch, whenever the parameters may have changed.
  void read_parameters(const Parameters& values);

  // Runs a rule for the agents or the rows that `info` names. What it wrote to planes and globals then takes
  // effect.
  void run(RuleId id, const LaunchInfo& info);
  // Only launches the kernel. `extras` are for the parameters that a measure's or a colour's kernel has of
  // its own.
  void launch(RuleId id, Range range, const LaunchInfo& info,
              std::initializer_list<NamedArgument> extras = {});

  // Runs a rule of launchers/weights.cl, which says what the arguments mean, and returns its answers. A fault
  // throws an Error.
  std::vector<float> sample(RuleId id, Size size, int turn, int reach = -1, float radius = 0);

  // The arguments for a kernel of this rule. They hold until the next call, and point at `info` and at the
  // values of `extras`.
  std::span<const Argument> bind(const Kernel& kernel, RuleId id, const LaunchInfo& info,
                                 std::initializer_list<NamedArgument> extras);

  // How many rules that change the world have been launched.
  std::uint64_t changes() const { return changes_; }

 private:
  const Kernel* kernel_in_lanes(RuleId id, const LaunchInfo& info);
  void add_own_breed(std::vector<NamedArgument>& arguments, int breed) const;
  void add_breed_view(std::vector<NamedArgument>& arguments, int breed) const;

  const RunContext& context_;
  WorldState& state_;
  PhaseBuffers& buffers_;
  FaultLog& faults_;
  PrintLog prints_;
  const Buffer none_;
  Buffer samples_;
  PackedParams params_;
  std::vector<Slicer> slicers_;  // One for each rule.
  std::vector<bool> suits_lanes_;
  std::uint64_t agent_steps_ = 0;  // Of the rules that suit lanes.
  BackgroundKernels lanes_{context_, Launcher::in_lanes};
  std::vector<NamedArgument> offered_;
  std::map<const Kernel*, std::vector<std::size_t>> orders_;
  std::vector<Argument> arguments_;
  std::uint64_t changes_ = 0;
};

}  // namespace myxo::agents
