#include <algorithm>
#include <set>

#include "app/commands/commands.hpp"
#include "app/commands/json.hpp"
#include "app/commands/progress.hpp"
#include "app/commands/warnings.hpp"
#include "base/csv.hpp"
#include "base/interruption.hpp"
#include "base/text.hpp"
#include "compute/tally.hpp"
#include "sim/interfaces/inspector.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/saving/saved_scene.hpp"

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

// The file of `--csv`, with a row for each step.
class MeasureTable {
 public:
  explicit MeasureTable(const Path& path) : path_(path), file_(path) {}

  void add_row(Simulation& simulation) {
    CsvRow header = CsvRow().text("step");
    CsvRow row = CsvRow().number(simulation.steps_done());
    for (const Measure& measure : simulation.measures()) {
      header.text(column_name(measure.name));
      row.number(measure.value);
    }
    // A file that a write fails on may end in half a row, so it is never finished.
    const bool is_first = !std::exchange(last_step_, std::nullopt);
    file_.write(is_first ? header.line() + row.line() : row.line());
    last_step_ = simulation.steps_done();
  }

  // Returns a sentence on what the file holds.
  std::string finish() {
    if (!last_step_) return fmt::format("{} was not written.", path_.string());
    file_.finish();
    return fmt::format("{} holds the rows up to step {}.", path_.string(), *last_step_);
  }

 private:
  Path path_;
  OutputFile file_;
  std::optional<std::uint64_t> last_step_;
};

// Writes down where the run starts, and where it stands after each step. Returns as step_with_progress does.
std::uint64_t step_on_record(Run& run, std::uint64_t steps, const RunOptions& options,
                             std::optional<MeasureTable>& table, WarningPrinter& warnings) {
  Simulation& simulation = run.simulation();
  Progress progress("step", steps);
  for (std::uint64_t done = 0;; ++done) {
    if (table) table->add_row(simulation);
    if (options.trace) {
      simulation.inspector()->trace(options.json ? stderr : stdout);
    } else {
      progress.show(done);
    }
    if (done == steps || run.halted() || Interruption::is_requested()) return done;
    run.step(1);
    warnings.print_new();
  }
}

// Returns a sentence on what was saved.
std::string save(Run& run, const Path& file) {
  const bool is_scene = extension_of(file) == ".toml";
  if (run.simulation().damage() != Damage::none && !is_scene)
    return fmt::format("{} was not written, as the fault has spoilt the world.", file.string());
  print_warnings(save_run(run, file));
  return fmt::format("{} {} step {}.", file.string(),
                     is_scene ? "replays the run from its start to" : "holds the run at",
                     run.simulation().steps_done());
}

// Does each piece of work whatever became of those before, so that one failure loses nothing else.
class Ending {
 public:
  // The work may return a sentence, which is told if anything fails.
  void attempt(const std::function<std::string()>& work) {
    try {
      if (std::string sentence = work(); !sentence.empty()) sentences_.push_back(std::move(sentence));
    } catch (const Error& error) {
      fail(error);
    } catch (const std::exception& error) {
      fail(Error::failure(error.what()));
    }
  }

  bool has_failed() const { return first_error_.has_value(); }

  void throw_any_failure() const {
    if (first_error_)
      throw sentences_.empty() ? *first_error_ : first_error_->followed_by(join(sentences_, "\n"));
  }

 private:
  void fail(const Error& error) {
    if (!first_error_) {
      first_error_ = error;
    } else if (std::string_view(error.what()) != first_error_->what()) {
      sentences_.emplace_back(error.what());
    }
  }

  std::optional<Error> first_error_;
  std::vector<std::string> sentences_;
};

std::string as_text(const std::vector<ObjectCount>& objects) {
  std::vector<std::string> items;
  items.reserve(objects.size());
  for (const ObjectCount& held : objects)
    items.push_back(held.count == 1 ? held.object : fmt::format("{}*{}", held.object, held.count));
  return items.empty() ? "nothing" : join(items, ", ");
}

void report(const Device& device, Simulation& simulation, bool json) {
  const std::string hash = in_hex(simulation.hash());
  const std::vector<Measure> measures = simulation.measures();
  Inspector* inspector = simulation.inspector();
  const std::vector<CompartmentContents> compartments =
      inspector != nullptr ? inspector->fixed_compartments() : std::vector<CompartmentContents>{};
  if (!json) {
    fmt::print("{:20} {}\n{:20} {}\n{:20} {}\n", "step", simulation.steps_done(), "hash", hash, "device",
               device.description());
    for (const auto& [name, value] : measures) {
      fmt::print("{:20} {}\n", column_name(name, {"step", "hash", "device"}),
                 std::isnan(value) ? "no value" : fmt::format("{:.10g}", value));
    }
    for (const CompartmentContents& compartment : compartments)
      fmt::print("{:20} {}\n", compartment.name, as_text(compartment.objects));
    return;
  }
  Json values = Json::object();
  for (const Measure& measure : measures) values[measure.name] = json_number(measure.value);
  Json result{{"step", simulation.steps_done()},
              {"halted", simulation.halted()},
              {"hash", hash},
              {"device", device.description()},
              {"measures", values}};
  for (const CompartmentContents& compartment : compartments) {
    // Adding them one by one would search all the others each time.
    std::vector<std::pair<std::string, Json>> counts;
    counts.reserve(compartment.objects.size());
    for (const ObjectCount& held : compartment.objects) counts.emplace_back(held.object, held.count);
    result[compartment.name] = Json::object_t(counts.begin(), counts.end());
  }
  print_json(result);
}

}  // namespace

void run_command(Device& device, const Scene& scene, const RunOptions& options) {
  Run run(device, scene);
  Simulation& simulation = run.simulation();
  WarningPrinter warnings(simulation);
  check_outputs(simulation, options);
  print_warnings(
      ineffective_settings(run, scene, options.save ? Results::numbers_and_pictures : Results::numbers));
  const std::uint64_t steps = options.steps.value_or(
      run.steps_left().value_or(simulation.can_halt() ? Progress::endless : usual_steps));

  // With nothing to keep, a signal may as well end the program at once.
  std::optional<Interruption> interruption;
  if (options.csv || options.save) interruption.emplace();
  std::optional<MeasureTable> table;
  if (options.csv) table.emplace(*options.csv);

  Ending ending;
  ending.attempt([&] {
    const std::uint64_t done = options.csv || options.trace
                                   ? step_on_record(run, steps, options, table, warnings)
                                   : step_with_progress(run, steps, [&] { warnings.print_new(); });
    if (done < steps && !run.halted())
      throw Error::failure(fmt::format("interrupted at step {}", simulation.steps_done()));
    return "";
  });
  const bool is_complete = !ending.has_failed();
  if (table) ending.attempt([&] { return table->finish(); });
  if (options.save) ending.attempt([&] { return save(run, *options.save); });
  // An export does not say which step it shows, so an early one would pass for the result.
  for (const Override& part : options.exports) {
    ending.attempt([&] {
      if (is_complete) simulation.export_to(part.name, part.text);
      return fmt::format("{} was {}.", part.text, is_complete ? "written" : "not written");
    });
  }
  // A P system never stops within a step, so what it has reached is a result.
  if (is_complete || simulation.inspector() != nullptr) {
    ending.attempt([&] {
      report(device, simulation, options.json);
      return "";
    });
  }
  ending.throw_any_failure();
}

}  // namespace myxo
