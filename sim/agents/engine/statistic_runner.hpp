#pragma once

#include "compute/sort.hpp"
#include "sim/agents/engine/convolution_runner.hpp"
#include "sim/agents/engine/rule_launcher.hpp"
#include "sim/agents/engine/walking_distances.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo::agents {

struct StatisticValue {
  double number = 0;    // NaN if the statistic has no value.
  Histogram histogram;  // Only for that kind. It has no counts if it has no value.
};

// The statistics that have been worked out since the world last changed, by their numbers.
using KnownStatistics = std::map<int, StatisticValue>;

// Works out statistics. Sums are exact and values are sorted, so no result depends on the device.
class StatisticRunner {
 public:
  StatisticRunner(const RunContext& context, WorldState& state, PhaseBuffers& buffers, RuleLauncher& launcher,
                  FaultLog& faults, Tallier& tallier)
      : context_(context),
        state_(state),
        buffers_(buffers),
        launcher_(launcher),
        faults_(faults),
        tallier_(tallier),
        convolutions_(context, state, buffers, launcher) {}

  // What its rule needs must have been prepared. `arguments` are the values of the statistic's own.
  StatisticValue run(int number, std::span<const double> arguments);

 private:
  // The values of a statistic's members, as sort keys in rising order.
  struct Sorted {
    const Buffer& keys;
    std::uint32_t count;
    double sum;
  };

  std::uint64_t member_count(int owner) const;
  Totals tally_members(RuleId id, Buffer& samples);
  StatisticValue from_sorted(const Statistic& statistic, const Sorted& sorted,
                             std::span<const double> arguments);
  Histogram histogram_of(const Statistic& statistic, const Sorted& sorted, double low, double high);
  template <class... Values>
  double sum_over(const char* kernel, const Sorted& sorted, const Values&... values);

  // A model that sorts nothing never compiles these.
  struct Sorting {
    Sorter sorter;
    KernelSet kernels;
  };

  const RunContext& context_;
  WorldState& state_;
  PhaseBuffers& buffers_;
  RuleLauncher& launcher_;
  FaultLog& faults_;
  Tallier& tallier_;
  ConvolutionRunner convolutions_;
  std::unique_ptr<Sorting> sorting_;
  Buffer samples_;
  std::map<int, WalkingDistances> distances_;  // By statistic.
};

}  // namespace myxo::agents
