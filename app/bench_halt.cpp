#include "app/bench_halt.hpp"

#include "app/timing.hpp"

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

  times.seconds = median_seconds(3, [&] {
    simulation->reset();
    simulation->step(times.steps);
  });
  if (simulation->hash() != times.hash) throw Error::failure(scene.name + ": two runs end differently");
  return times;
}

}  // namespace myxo
