#include <algorithm>
#include <set>

#include "app/commands.hpp"
#include "app/json.hpp"
#include "app/progress.hpp"
#include "base/csv.hpp"
#include "base/text.hpp"
#include "compute/tally.hpp"
#include "sim/inspector.hpp"
#include "sim/saving/saved_scene.hpp"
#include "sim/studio/run.hpp"

namespace myxo {
namespace {

void check_outputs(Simulation& simulation, const RunOptions& options) {
  if (options.trace && simulation.inspector() == nullptr)
    throw Error::input({"--trace"}, "only a P system can be traced",
                       "--csv writes the measures of every step.");
  std::set<Path> files;
  const auto check = [&](const Path& file) {
    check_output(file, options.force);
    if (!files.insert(std::filesystem::absolute(file).lexically_normal()).second) {
      throw Error::input({file}, "is named for two outputs");
    }
  };
  if (options.csv) check(*options.csv);
  if (options.save) {
    check(*options.save);
    check_save(*options.save);
  }
  for (const Override& part : options.exports) {
    simulation.check_export(part.name, part.text);
    check(part.text);
  }
}

void write_row(OutputFile& table, Simulation& simulation, bool with_header) {
  CsvRow header = CsvRow().text("step");
  CsvRow row = CsvRow().number(simulation.steps_done());
  for (const Measure& measure : simulation.measures()) {
    header.text(measure.name);
    row.number(measure.value);
  }
  if (with_header) table.write(header.line());
  table.write(row.line());
}

// Writes down where the run starts, and where it stands after each step.
void step_on_record(Run& run, std::uint64_t steps, const RunOptions& options) {
  Simulation& simulation = run.simulation();
  Progress progress("step", steps);
  std::optional<OutputFile> table;
  if (options.csv) table.emplace(*options.csv);
  for (std::uint64_t done = 0;; ++done) {
    if (table) write_row(*table, simulation, done == 0);
    if (options.trace) {
      simulation.inspector()->trace(options.json ? stderr : stdout);
    } else {
      progress.show(done);
    }
    if (done == steps || run.halted()) break;
    try {
      run.step(1);
    } catch (const Error&) {
      // The rows that led up to a fault are the ones that explain it.
      if (table) table->finish();
      throw;
    }
  }
  if (table) table->finish();
}

std::string as_text(const std::vector<Holding>& holdings) {
  std::vector<std::string> items;
  items.reserve(holdings.size());
  for (const Holding& held : holdings)
    items.push_back(held.count == 1 ? held.object : fmt::format("{}*{}", held.object, held.count));
  return items.empty() ? "nothing" : join(items, ", ");
}

void report(const Device& device, Simulation& simulation, bool json) {
  const std::string hash = in_hex(simulation.hash());
  const std::vector<Measure> measures = simulation.measures();
  Inspector* inspector = simulation.inspector();
  const std::vector<Holder> holders = inspector != nullptr ? inspector->landmarks() : std::vector<Holder>{};
  if (!json) {
    fmt::print("{:20} {}\n{:20} {}\n{:20} {}\n", "step", simulation.steps_done(), "hash", hash, "device",
               device.description());
    for (const Measure& measure : measures) fmt::print("{:20} {:.10g}\n", measure.name, measure.value);
    for (const Holder& holder : holders) fmt::print("{:20} {}\n", holder.name, as_text(holder.holdings));
    return;
  }
  Json values = Json::object();
  for (const Measure& measure : measures) values[measure.name] = json_number(measure.value);
  Json result{{"step", simulation.steps_done()},
              {"halted", simulation.halted()},
              {"hash", hash},
              {"device", device.description()},
              {"measures", values}};
  for (const Holder& holder : holders) {
    // Adding them one by one would search all the others each time.
    std::vector<std::pair<std::string, Json>> counts;
    counts.reserve(holder.holdings.size());
    for (const Holding& held : holder.holdings) counts.emplace_back(held.object, held.count);
    result[holder.name] = Json::object_t(counts.begin(), counts.end());
  }
  print_json(result);
}

}  // namespace

void print_warnings(const Simulation& simulation) {
  for (const std::string& warning : simulation.warnings()) fmt::print(stderr, "myxo: warning: {}\n", warning);
}

void run_command(Device& device, const Scene& scene, const RunOptions& options) {
  Run run(device, scene);
  Simulation& simulation = run.simulation();
  print_warnings(simulation);
  check_outputs(simulation, options);
  const std::uint64_t steps = options.steps.value_or(
      run.steps_left().value_or(simulation.can_halt() ? Progress::endless : usual_steps));
  try {
    options.csv || options.trace ? step_on_record(run, steps, options) : step_with_progress(run, steps);
  } catch (const Error&) {
    // A P system never stops within a step, so what it has reached is a result.
    if (simulation.inspector() != nullptr) report(device, simulation, options.json);
    throw;
  }
  if (options.save) {
    for (const std::string& warning : save_run(run, *options.save))
      fmt::print(stderr, "myxo: warning: {}\n", warning);
  }
  for (const Override& part : options.exports) simulation.export_to(part.name, part.text);
  report(device, simulation, options.json);
}

}  // namespace myxo
