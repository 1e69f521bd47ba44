#include "studio/sweep/sweep.hpp"

#include <algorithm>
#include <set>

#include "studio/sweep/batched_runs.hpp"
#include "studio/sweep/ineffective_flags.hpp"
#include "studio/sweep/results_file.hpp"

namespace myxo {
namespace {

// The first batch of a model takes some seconds to compile, which a few runs would not repay.
std::size_t batch_size(const Device& device, const SweepOptions& options, std::uint64_t runs,
                       std::uint64_t bytes_each) {
  constexpr std::uint64_t fewest_runs = 32;
  if (options.batch > 0) return std::min(options.batch, runs);
  if (runs < fewest_runs) return 1;
  // The last batch should be about as full as the others.
  const std::uint64_t batches = (runs - 1) / Batch::best_size(device, bytes_each) + 1;
  return ((runs - 1) / batches) + 1;
}

}  // namespace

SweepSummary sweep(Device& device, const Scene& scene, const SweepOptions& options,
                   const SweepCallbacks& callbacks) {
  const Shard shard = Shard::parse(options.shard);
  if (scene.has_state)
    throw Error::input({scene.snapshot},
                       "a sweep sets up each run afresh, so it takes a scene and no snapshot");
  check_output(options.output, true);
  // Each member of a batch has the model's warnings too.
  std::set<std::string> given;
  const WarningHandler warn = [&](std::vector<std::string> warnings) {
    std::erase_if(warnings, [&](const std::string& it) { return !given.insert(it).second; });
    if (!warnings.empty()) callbacks.warn(warnings);
  };
  const std::uint64_t bytes_before = device.allocated_memory();
  Run run(device, scene);
  const std::uint64_t bytes_each = device.allocated_memory() - bytes_before;
  WarningRelay relay(run.simulation(), warn);
  const Sweeper sweeper(run, scene, options);
  warn(ineffective_flags(run, scene, sweeper.plan(), options));

  ResultsFile results(options.output, sweeper.columns(), shard, options.force);
  SweepSummary summary{.runs = (sweeper.plan().runs() + shard.count - shard.first) / shard.count,
                       .found = results.runs_found()};
  std::uint64_t done = summary.found;
  const auto number_of = [&](std::uint64_t index) { return shard.first + (index * shard.count); };
  const auto finish_run = [&](RunStatus status) {
    results.finish_run();
    summary.faults += status == RunStatus::fault ? 1 : 0;
    callbacks.progress(++done - summary.found, summary.runs - summary.found);
  };
  const auto run_alone = [&] {
    finish_run(sweeper.perform(run, number_of(done), [&](const std::string& row) { results.add(row); }));
    relay.pass_on_new();
  };
  const auto take_from_batch = [&](const BatchedRuns::Result& result) {
    results.add(result.rows);
    show_printed(result.printed);
    warn(result.warnings);
    ++summary.batched;
    finish_run(result.status);
  };
  callbacks.progress(0, summary.runs - summary.found);

  if (const std::size_t size = batch_size(device, options, summary.runs - done, bytes_each); size > 1) {
    BatchedRuns batch(device, scene, sweeper, size, bytes_each);
    while (done < summary.runs && batch.is_useful()) {
      std::vector<std::uint64_t> numbers;
      while (numbers.size() < std::min(size, summary.runs - done))
        numbers.push_back(number_of(done + numbers.size()));
      batch.perform(numbers, take_from_batch, run_alone);
    }
  }
  while (done < summary.runs) run_alone();
  return summary;
}

}  // namespace myxo
