#include "app/bench_sweep.hpp"

#include "app/sweep/sweep.hpp"
#include "app/timing.hpp"

namespace myxo {

SweepTimes time_sweep(Device& device, const Scene& scene, int runs, int steps) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> table(std::tmpfile(), std::fclose);
  if (!table) throw Error::system("cannot make a temporary file");
  const SweepOptions options{.output = fmt::format("/proc/self/fd/{}", fileno(table.get())),
                             .repeats = static_cast<std::uint64_t>(runs),
                             .steps = steps};
  SweepTimes times{.whole = seconds_for([&] {
                     if (sweep(device, scene, options).faults > 0)
                       throw Error::failure("a run of the sweep faults");
                   })};

  const auto simulation = open_simulation(device, scene);
  constexpr std::size_t timings = 21;
  times.reset = median_seconds(timings, [&] { simulation->reset(); });
  times.step = median_seconds(timings, [&] { simulation->step(steps); }) / steps;
  times.row = median_seconds(timings, [&] {
    simulation->measures();
    simulation->hash();
  });
  return times;
}

}  // namespace myxo
