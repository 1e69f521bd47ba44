// Benchmarks of the real window.

#include "app/window/window.hpp"

#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "base/process.hpp"
#include "studio/opening.hpp"

namespace myxo {
namespace {

// The run is repeated without the window, so that measuring does not slow the frames.
double measure_half_way(Device& device, const Benchmark& benchmark) {
  const auto simulation = open_simulation(device, benchmark.scene);
  simulation->step(benchmark.warm_up + (benchmark.steps / 2));
  const std::vector<Measure> measures = simulation->measures();
  return std::ranges::find(measures, benchmark.measure, &Measure::name)->value;
}

}  // namespace

Json bench_window(Device& device, const Benchmark& benchmark) {
  const WindowOptions options{
      .scene = benchmark.scene, .size = benchmark.window, .shows_variations = benchmark.kind == "variations"};
  device.stopwatch().start();
  const WindowTimes times = time_window(device, options, benchmark.warm_up, benchmark.steps);
  const Profile profile = device.stopwatch().stop();
  Json result{{"fps_without_swap", 1000 / (times.step + times.paint)},
              {"fps", 1000 / (times.step + times.paint + times.swap)},
              {"step_ms", times.step},
              {"paint_ms", times.paint},
              {"swap_ms", times.swap},
              {"interop", times.interop},
              {"longest_launch_ms", profile.longest_launch}};
  for (const auto& [kernel, milliseconds] : profile.kernels) result["kernel_ms"][kernel] = milliseconds;
  if (!benchmark.measure.empty()) result[benchmark.measure] = measure_half_way(device, benchmark);
  return result;
}

// Each time is a whole process, from its start to its end after the first frame has been shown.
Json bench_start(Device& device, const Benchmark& benchmark) {
  const auto start = [&] {
    Process window({"/proc/self/exe", benchmark.scene.name, "--one-frame", "--window",
                    to_text(benchmark.window), "--device", device.info().selector()},
                   "");
    if (window.wait() != 0) throw Error::failure(window.failure());
  };
  // The first start also fills the kernel cache, if it is empty.
  const double first = seconds_for(start);
  return {{"s_to_first_frame", median_seconds(benchmark.runs, start)}, {"first_s", first}};
}

}  // namespace myxo
