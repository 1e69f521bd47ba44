#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "app/cli/progress.hpp"
#include "base/temporary_folder.hpp"
#include "studio/opening.hpp"

namespace myxo {

// Times a sweep from reading the scene to the last row, with its kernels in the cache. The baseline does the
// runs one by one.
Json bench_sweep(Device& device, const Benchmark& benchmark) {
  const TemporaryFolder folder;
  const auto sweep_into = [&](const char* name, std::uint64_t batch) {
    const SweepOptions options{.output = folder.path() / name,
                               .repeats = static_cast<std::uint64_t>(benchmark.runs),
                               .steps = benchmark.steps,
                               .batch = batch,
                               .force = true};
    if (sweep_with_progress(device, benchmark.scene, options).faults > 0)
      throw Error::failure("a run of the sweep faults");
  };
  const double first = seconds_for([&] { sweep_into("batched.csv", 0); });
  const double batched = median_seconds(3, [&] { sweep_into("batched.csv", 0); });
  const double single = seconds_for([&] { sweep_into("single.csv", 1); });
  if (read_bytes(folder.path() / "batched.csv", UINT32_MAX) !=
      read_bytes(folder.path() / "single.csv", UINT32_MAX))
    throw Error::failure(benchmark.name + ": batches and single runs disagree");

  const auto simulation = open_simulation(device, benchmark.scene);
  const auto milliseconds = [](const auto& work) { return 1e3 * median_seconds(21, work); };
  return {{"s", batched},
          {"first_s", first},
          {"single_s", single},
          {"reset_ms", milliseconds([&] { simulation->reset(); })},
          {"ms_per_step", milliseconds([&] { simulation->step(benchmark.steps); }) / benchmark.steps},
          {"row_ms", milliseconds([&] {
             simulation->measures();
             simulation->hash();
           })}};
}

}  // namespace myxo
