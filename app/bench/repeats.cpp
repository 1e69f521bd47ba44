#include "sim/interfaces/repeats.hpp"
#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "app/cli/progress.hpp"
#include "base/temporary_folder.hpp"
#include "studio/opening.hpp"

namespace myxo {

// Times runs that differ only in their seeds: their steps alone, then with setting them up and reading them,
// and then as a whole sweep, from reading the scene to the last row.
Json bench_repeats(Device& device, const Benchmark& benchmark) {
  const auto simulation = open_simulation(device, benchmark.scene);
  if (simulation->most_repeats_at_once() == 0)
    throw Error::input({benchmark.scene.name}, "has no runs that can be stepped together",
                       "A system that calls random, or sets membranes.repeats, cannot be timed in this way.");
  std::vector<std::int64_t> seeds;
  while (std::ssize(seeds) < benchmark.runs) seeds.push_back(seed_of_run(1, seeds.size() + 1));
  std::vector<double> stepping;
  const auto run_all = [&] {
    const std::unique_ptr<Repeats> repeats = simulation->repeats(seeds);
    stepping.push_back(seconds_for([&] { repeats->step(benchmark.steps); }));
    repeats->read();
  };
  run_all();
  device.stopwatch().start();
  run_all();
  const Profile profile = device.stopwatch().stop();
  stepping.clear();
  const double whole = median_seconds(5, run_all);
  std::ranges::sort(stepping);

  const TemporaryFolder folder;
  const SweepOptions options{.output = folder.path() / "runs.csv",
                             .repeats = static_cast<std::uint64_t>(benchmark.runs),
                             .steps = benchmark.steps,
                             .force = true};
  return {
      {"runs", benchmark.runs},
      {"steps", benchmark.steps},
      {"steps_ms", 1e3 * stepping[(stepping.size() - 1) / 2]},
      {"runs_ms", 1e3 * whole},
      {"sweep_ms", 1e3 * median_seconds(3, [&] { sweep_with_progress(device, benchmark.scene, options); })},
      {"longest_launch_ms", profile.longest_launch},
      {"kernel_ms", profile.kernels}};
}

}  // namespace myxo
