// Benchmarks are listed in assets/lists/bench.toml. Each times whole steps through the public engine.

#include <algorithm>
#include <cstdlib>

#include "app/bench_edit.hpp"
#include "app/bench_film.hpp"
#include "app/bench_halt.hpp"
#include "app/bench_sweep.hpp"
#include "app/benchmarks.hpp"
#include "app/commands.hpp"
#include "app/json.hpp"
#include "app/timing.hpp"
#include "app/window/window.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

constexpr int repeats = 5;

double median_milliseconds(const auto& work) {
  return 1e3 * median_seconds(repeats, work);
}

// Bytes read plus bytes written, in GB/s.
double copy_speed(Device& device) {
  const std::size_t bytes =
      std::min<std::uint64_t>(device.free_memory() / 8, device.info().is_cpu ? 1 << 28 : 1 << 30);
  Buffer from = device.buffer(bytes);
  Buffer to = device.buffer(bytes);
  from.fill(0x5A);
  constexpr int copies = 4;
  return 2e-6 * copies * static_cast<double>(bytes) / median_milliseconds([&] {
           for (int i = 0; i < copies; ++i) to.copy_from(from);
           device.finish();
         });
}

struct Timed {
  double milliseconds = 0;
  std::uint64_t hash = 0;
  std::uint64_t memory = 0;
  Size size;
  std::map<std::string, double> means;  // Of the measures, before the timed steps and after them.
};

Timed time_steps(Device& device, const Benchmark& benchmark, Engine engine) {
  const auto simulation = open_simulation(device, benchmark.scene, engine);
  simulation->step(benchmark.warm_up);
  Timed timed{.size = simulation->size()};
  const auto take_measures = [&] {
    for (const auto& [name, value] : simulation->measures()) timed.means[name] += value / 2;
  };
  take_measures();
  timed.milliseconds = median_milliseconds([&] { simulation->step(benchmark.steps); }) / benchmark.steps;
  take_measures();
  timed.hash = simulation->hash();
  timed.memory = device.allocated_memory();
  return timed;
}

Json bench_steps(Device& device, const Benchmark& benchmark, double copy) {
  const Timed tuned = time_steps(device, benchmark, Engine::tuned);
  const Timed plain = time_steps(device, benchmark, Engine::plain);
  if (tuned.hash != plain.hash)
    throw Error::failure(benchmark.name + ": the tuned and the plain engine disagree");
  const double cells = 1e-6 * tuned.size.width * tuned.size.height / tuned.milliseconds;
  Json result{{"ms_per_step", tuned.milliseconds},
              {"plain_ms_per_step", plain.milliseconds},
              {"g_cells_per_s", cells}};
  if (benchmark.bytes_a_cell > 0) result["share_of_copy"] = cells * benchmark.bytes_a_cell / copy;
  double agents = 0;
  for (const auto& [name, mean] : tuned.means) agents += name.ends_with(".count") ? mean : 0;
  if (agents > 0) {
    result["million_agents"] = 1e-6 * agents;
    result["g_agent_steps_per_s"] = 1e-6 * agents / tuned.milliseconds;
  }
  if (!benchmark.measure.empty()) result[benchmark.measure] = tuned.means.at(benchmark.measure);
  result["memory_gb"] = 1e-9 * static_cast<double>(tuned.memory);
  result["hash"] = fmt::format("{:016x}", tuned.hash);
  return result;
}

// Both programs start from the same cells. Each one's time leaves out the making or reading of them.
Json bench_against_golly(Device& device, const Benchmark& benchmark) {
  const auto simulation = open_simulation(device, benchmark.scene);
  // The first run also compiles.
  simulation->step(benchmark.steps);
  const auto population = static_cast<std::uint64_t>(simulation->headline().value().value);
  const double resetting = median_milliseconds([&] {
    simulation->reset();
    device.finish();
  });
  const std::string start = simulation->clipboard()->copy();
  const double own = median_milliseconds([&] {
                       simulation->reset();
                       simulation->step(benchmark.steps);
                     }) -
                     resetting;

  std::string report;
  const auto time_golly = [&](int steps) {
    return median_milliseconds([&] {
      const std::string count = std::to_string(steps);
      Process golly(
          {"bgolly", "-a", benchmark.peer, "-m", count, "-i", std::to_string(benchmark.steps), "/dev/stdin"},
          "Install the golly package.");
      golly.write(std::as_bytes(std::span(start)));
      if (golly.wait() != 0) throw Error::failure(golly.failure());
      report = replace_all(golly.output(), ",", "");
    });
  };
  Json result{{"ms", own}};
  try {
    const double reading = time_golly(0);
    result["golly_ms"] = time_golly(benchmark.steps) - reading;
  } catch (const Error& error) {
    result["golly_skipped"] = error.what();
    return result;
  }
  if (report.find(fmt::format("{}: {}\n", benchmark.steps, population)) == std::string::npos)
    throw Error::failure(benchmark.name + ": bgolly ends with another population");
  result["times_as_fast"] = result["golly_ms"].get<double>() / own;
  return result;
}

Json bench_window(Device& device, const Benchmark& benchmark, Size size) {
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr)
    return {{"skipped", "no display"}};
  if (benchmark.film) return bench_live_recording(device, benchmark, size, *benchmark.film);
  const WindowTimes times = time_window(device, {benchmark.scene, size}, benchmark.warm_up, benchmark.steps);
  return {{"fps_without_swap", 1000 / (times.step + times.paint)},
          {"fps", 1000 / (times.step + times.paint + times.swap)},
          {"step_ms", times.step},
          {"paint_ms", times.paint},
          {"swap_ms", times.swap},
          {"interop", times.interop}};
}

Json bench_sweep(Device& device, const Benchmark& benchmark) {
  const SweepTimes times = time_sweep(device, benchmark.scene, benchmark.runs, benchmark.steps);
  return {{"s", times.whole},
          {"reset_ms", 1e3 * times.reset},
          {"ms_per_step", 1e3 * times.step},
          {"row_ms", 1e3 * times.row}};
}

Json bench_edits(Device& device, const Benchmark& benchmark) {
  const EditTimes times = time_edits(device, benchmark.scene, benchmark.edits);
  return {{"s_to_see_an_edit", times.median}, {"first_s", times.first}, {"slowest_s", times.slowest}};
}

Json bench_halt(Device& device, const Benchmark& benchmark) {
  const HaltTimes times = time_to_halt(device, benchmark.scene);
  Json result{{"s_to_halt", times.seconds}, {"steps", times.steps}};
  if (!times.peak.name.empty()) result["most_" + times.peak.name] = times.peak.value;
  result["memory_gb"] = 1e-9 * static_cast<double>(times.most_memory);
  result["hash"] = fmt::format("{:016x}", times.hash);
  return result;
}

}  // namespace

void bench_command(Device& device, const BenchOptions& options) {
  const std::vector<Benchmark> benchmarks = choose_benchmarks(options.names, device.info().is_cpu);
  const double copy = copy_speed(device);
  if (!options.json) fmt::print("{}, copying at {:.0f} GB/s\n", device.description(), copy);

  Json results = Json::object();
  for (const Benchmark& benchmark : benchmarks) {
    Json& result = results[benchmark.name];
    try {
      result = benchmark.window          ? bench_window(device, benchmark, *benchmark.window)
               : benchmark.film          ? bench_film(device, benchmark, *benchmark.film)
               : benchmark.edits > 0     ? bench_edits(device, benchmark)
               : benchmark.runs > 0      ? bench_sweep(device, benchmark)
               : benchmark.steps == 0    ? bench_halt(device, benchmark)
               : !benchmark.peer.empty() ? bench_against_golly(device, benchmark)
                                         : bench_steps(device, benchmark, copy);
    } catch (const Error& error) {
      // The only input that can be wrong here is a world too large for this device.
      if (!error.is_bad_input()) throw;
      result = {{"skipped", error.what()}};
    }
    if (options.json) continue;
    fmt::print("\n{}\n", benchmark.name);
    for (const auto& item : result.items()) {
      const Json& value = item.value();
      fmt::print("  {:22}{}\n", item.key(),
                 value.is_number() ? fmt::format("{:.4g}", value.get<double>()) : value.dump());
    }
    std::fflush(stdout);
  }
  if (options.json)
    print_json({{"device", device.description()}, {"copy_gb_per_s", copy}, {"benchmarks", results}});
}

}  // namespace myxo
