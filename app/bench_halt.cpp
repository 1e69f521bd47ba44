#include "app/bench_halt.hpp"

#include <chrono>

#include "base/median.hpp"

namespace myxo {

HaltTimes time_to_halt(Device& device, const Scene& scene) {
  const auto simulation = open_simulation(device, scene);
  if (!simulation->can_halt()) throw Error::input({scene.name}, "has no halt to run to");
  HaltTimes times;
  while (!simulation->halted()) {
    simulation->step(1);
    times.most_memory = std::max(times.most_memory, device.allocated_memory());
    const Measure headline = simulation->headline().value_or(Measure{});
    if (headline.value > times.peak.value) times.peak = headline;
  }
  times.steps = simulation->steps_done();
  times.hash = simulation->hash();

  std::vector<double> seconds(3);
  for (double& run : seconds) {
    const auto start = std::chrono::steady_clock::now();
    simulation->reset();
    simulation->step(times.steps);
    run = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  if (simulation->hash() != times.hash) throw Error::failure(scene.name + ": two runs end differently");
  times.seconds = median(seconds);
  return times;
}

}  // namespace myxo
