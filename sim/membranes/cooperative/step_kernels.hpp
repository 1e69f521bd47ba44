#pragma once

#include "sim/membranes/cooperative/run_store.hpp"

namespace myxo::membranes {

// The kernels that take steps in one model, with the lists that only they use. Nothing here waits for the
// device, apart from what reads a result.
class StepKernels {
 public:
  StepKernels(Device& device, Model model, const Network& network, RunStore& store);

  // Begins a batch of steps. If it `is_logged`, the first run's firings are counted for each step.
  void begin_batch(const std::vector<RunRecord>& records, std::uint32_t steps, bool is_logged);
  // Looks for the rules that can be used. Each step ends with this, and it must come before the first.
  void look_ahead();
  // Takes the step after `step` in every run, as the batch's `steps_in_batch`th. It consists of a `cycle` of
  // the system's own steps.
  void take_step(std::uint64_t step, std::uint32_t steps_in_batch, std::uint32_t cycle);
  // Takes a stochastic system some of the way through a batch that begins after `step`.
  void react(std::uint64_t step, std::uint32_t steps, float interval);

  std::vector<RunRecord> read_records() const { return records_.read<RunRecord>(store_.runs()); }
  // For each run, after how many steps of the batch it could still go on.
  std::vector<std::uint32_t> read_activity() const { return activity_.read<std::uint32_t>(store_.runs()); }
  // For each step, a count for each of the network's `rules`.
  std::vector<std::uint64_t> read_firings(std::uint32_t steps) const;
  // The exchanges of a tissue's last step.
  std::vector<LoggedExchange> read_exchanges() const;
  // For each table of a tissue and each run, how many cells could divide in the next step.
  std::vector<std::uint32_t> read_dividers() const;

 private:
  template <class... Values>
  void launch(const std::string& name, std::size_t things, const Values&... values);
  template <class... Values>
  void launch_in(const Range& range, const std::string& name, const Values&... values);
  template <class... Values>
  void launch_tissue(const std::string& name, std::size_t things, const Values&... values);
  void step_tissue();
  void find_exchanges();
  void plan_phases(std::uint32_t marks);
  void take_phases(std::uint32_t first, std::uint32_t steps_if_active);

  Device& device_;
  Model model_;
  const Network& network_;
  RunStore& store_;
  KernelSet kernels_;
  StepLaunch launch_;
  Phases phases_{};
  // The shape of a work group that takes whole steps of maximal.cl. With no runs, each phase is a launch.
  std::size_t step_group_ = 1;
  std::uint32_t runs_in_group_ = 0;
  // The network's lists.
  Buffer terms_, components_, listed_, blocks_, bits_, alternatives_, readers_, exchanges_, heirs_;
  // See run.cl, and each model's kernels.
  Buffer records_, marks_, order_, activity_, firings_, times_, logged_count_, logged_;
};

}  // namespace myxo::membranes
