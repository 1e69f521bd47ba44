#include "app/bench_sweep.hpp"

#include <chrono>

#include "app/sweep/sweep.hpp"
#include "base/median.hpp"

namespace myxo {
namespace {

double seconds_for(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_seconds(const auto& work) {
  std::vector<double> times(21);
  for (double& time : times) time = seconds_for(work);
  return median(times);
}

}  // namespace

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
  times.reset = median_seconds([&] { simulation->reset(); });
  times.step = median_seconds([&] { simulation->step(steps); }) / steps;
  times.row = median_seconds([&] {
    simulation->measures();
    simulation->hash();
  });
  return times;
}

}  // namespace myxo
