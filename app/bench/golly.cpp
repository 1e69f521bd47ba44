#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "studio/opening.hpp"

namespace myxo {

// Both programs start from the same cells. The time taken to make or read those cells is subtracted.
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

}  // namespace myxo
