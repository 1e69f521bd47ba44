#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "app/cli/progress.hpp"
#include "base/temporary_folder.hpp"
#include "studio/opening.hpp"

namespace myxo {

// Times one sweep from reading the scene to the last row, and then each part of a run by itself.
Json bench_sweep(Device& device, const Benchmark& benchmark) {
  const TemporaryFolder folder;
  const SweepOptions options{.output = folder.path() / "table.csv",
                             .repeats = static_cast<std::uint64_t>(benchmark.runs),
                             .steps = benchmark.steps};
  const double whole = seconds_for([&] {
    if (sweep_with_progress(device, benchmark.scene, options).faults > 0)
      throw Error::failure("a run of the sweep faults");
  });

  const auto simulation = open_simulation(device, benchmark.scene);
  const auto milliseconds = [](const auto& work) { return 1e3 * median_seconds(21, work); };
  return {{"s", whole},
          {"reset_ms", milliseconds([&] { simulation->reset(); })},
          {"ms_per_step", milliseconds([&] { simulation->step(benchmark.steps); }) / benchmark.steps},
          {"row_ms", milliseconds([&] {
             simulation->measures();
             simulation->hash();
           })}};
}

}  // namespace myxo
