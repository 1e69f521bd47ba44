#include <algorithm>
#include <set>

#include "app/commands.hpp"
#include "app/json.hpp"
#include "app/progress.hpp"
#include "base/csv.hpp"

namespace myxo {
namespace {

void check_outputs(const Simulation& simulation, const RunOptions& options) {
  std::set<Path> files;
  const auto check = [&](const Path& file) {
    check_output(file, options.force);
    if (!files.insert(std::filesystem::absolute(file).lexically_normal()).second) {
      throw Error::input({file}, "is named for two outputs");
    }
  };
  if (options.csv) check(*options.csv);
  for (const Override& part : options.exports) {
    simulation.check_export(part.name, part.text);
    check(part.text);
  }
}

void step_quietly(Simulation& simulation, std::uint64_t steps) {
  Progress progress("step", steps);
  for (std::uint64_t done = 0; done < steps && !simulation.halted();) {
    const std::uint64_t batch = std::min<std::uint64_t>(steps - done, 128);
    simulation.step(batch);
    progress.show(done += batch);
  }
}

// A row for where the run starts, and one after each step.
void step_into_table(Simulation& simulation, std::uint64_t steps, const Path& file) {
  Progress progress("step", steps);
  OutputFile table(file);
  for (std::uint64_t done = 0;; progress.show(++done)) {
    CsvRow header = CsvRow().text("step");
    CsvRow row = CsvRow().number(simulation.steps_done());
    for (const Measure& measure : simulation.measures()) {
      header.text(measure.name);
      row.number(measure.value);
    }
    if (done == 0) table.write(header.line());
    table.write(row.line());
    if (done == steps || simulation.halted()) break;
    try {
      simulation.step(1);
    } catch (const Error&) {
      // The rows that led up to a fault are the ones that explain it.
      table.finish();
      throw;
    }
  }
  table.finish();
}

void report(const Device& device, Simulation& simulation, bool json) {
  const std::string hash = fmt::format("{:016x}", simulation.hash());
  const std::vector<Measure> measures = simulation.measures();
  if (!json) {
    fmt::print("{:20} {}\n{:20} {}\n{:20} {}\n", "step", simulation.steps_done(), "hash", hash, "device",
               device.description());
    for (const Measure& measure : measures) fmt::print("{:20} {:.10g}\n", measure.name, measure.value);
    return;
  }
  Json values = Json::object();
  for (const Measure& measure : measures) values[measure.name] = json_number(measure.value);
  print_json({{"step", simulation.steps_done()},
              {"halted", simulation.halted()},
              {"hash", hash},
              {"device", device.description()},
              {"measures", values}});
}

}  // namespace

void run_command(Device& device, const Scene& scene, const RunOptions& options) {
  const auto simulation = open_simulation(device, scene);
  check_outputs(*simulation, options);
  const std::uint64_t steps =
      options.steps.value_or(simulation->can_halt() ? Progress::endless : usual_steps);
  if (options.csv) {
    step_into_table(*simulation, steps, *options.csv);
  } else {
    step_quietly(*simulation, steps);
  }
  for (const Override& part : options.exports) simulation->export_to(part.name, part.text);
  report(device, *simulation, options.json);
}

}  // namespace myxo
