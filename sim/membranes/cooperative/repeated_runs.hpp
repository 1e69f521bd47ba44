#pragma once

#include "sim/membranes/cooperative/runs.hpp"

namespace myxo::membranes {

// The runs of a sweep.
class RepeatedRuns final : public Repeats {
 public:
  RepeatedRuns(Device& device, const System& system, const Network& network, const RunsOptions& options,
               std::vector<ObjectMeasure> counted)
      : runs_(device, system, network, options), counted_(std::move(counted)) {}

  // A processor is quickest if the runs fit in its cache. Cells that divide may need any amount of memory.
  static std::size_t most_at_once(const Device& device, const Network& network) {
    const std::uint64_t bytes =
        16 * (network.objects.size() + network.blocks.size() + network.start_tables.size());
    const std::uint64_t most = network.can_divide() ? 64 : 4096;
    return std::min(
        most, (device.info().is_cpu ? 1 << 26 : std::min<std::uint64_t>(device.free_memory() / 4, 1 << 30)) /
                  bytes);
  }

  void step(std::uint64_t count) override {
    for (const std::uint64_t first = runs_.steps_done();
         runs_.steps_done() - first < count && !runs_.halted();)
      runs_.advance(count - (runs_.steps_done() - first), false);
  }
  bool have_halted() const override { return runs_.halted(); }
  std::vector<RunReading> read() override { return runs_.read(counted_); }

 private:
  Runs runs_;
  std::vector<ObjectMeasure> counted_;
};

}  // namespace myxo::membranes
