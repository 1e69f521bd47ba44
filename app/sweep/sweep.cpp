#include "app/sweep/sweep.hpp"

#include <algorithm>

#include "app/commands.hpp"
#include "app/progress.hpp"
#include "app/sweep/condition.hpp"
#include "app/sweep/results_file.hpp"
#include "compute/tally.hpp"
#include "sim/scene_source.hpp"

namespace myxo {
namespace {

std::uint64_t hash_text(std::uint64_t hash, std::string_view text) {
  for (const char character : text) hash = combine_hash(hash, static_cast<unsigned char>(character));
  return combine_hash(hash, text.size());
}

// A picture counts for what it shows, wherever its file may lie.
std::uint64_t hash_value(std::uint64_t hash, const Value& value) {
  const auto* picture = std::get_if<Picture>(&value);
  if (picture == nullptr || !picture->pixels) return hash_text(hash, to_text(value));
  for (const std::uint32_t pixel : *picture->pixels) hash = combine_hash(hash, pixel);
  return combine_hash(hash, picture->size.width);
}

std::uint64_t hash_model(const Scene& scene) {
  const SceneSource source(scene);
  if (!source.file) return hash_text(0, read_bytes(scene.name, UINT64_MAX));
  std::uint64_t hash = 0;
  for (const SceneText& file : source.texts()) hash = hash_text(hash, file.text);
  return hash;
}

class Sweeper {
 public:
  Sweeper(Device& device, const Scene& scene, const SweepOptions& options)
      : options_(options),
        simulation_(make_simulation(device, scene)),
        plan_(simulation_->parameters(), options.varied, options.repeats),
        columns_(lay_out(hash_model(scene))) {}

  const SweepPlan& plan() const { return plan_; }
  const SweepColumns& columns() const { return columns_; }

  RunStatus perform(std::uint64_t run, ResultsFile& results) {
    Reading last;
    bool has_begun = false;
    try {
      begin(run);
      has_begun = true;
      last = step_to_end(run, results);
    } catch (const Error& error) {
      // A device or a disk that fails is no result of the run, and the run is worth trying again.
      if (!error.is_bad_input()) throw;
      last = {.step = has_begun ? simulation_->steps_done() : 0,
              .status = RunStatus::fault,
              .message = error.what()};
    }
    results.add(columns_.row(run, last));
    results.finish_run();
    return last.status;
  }

 private:
  void begin(std::uint64_t run) {
    simulation_->parameters() = plan_.parameters_of(run);
    simulation_->reset();
  }

  // Only a world can name its measures. Every shard asks the same one: the first that can be set up.
  std::vector<Measure> first_measures() {
    constexpr std::uint64_t most_tries = 100;
    const std::uint64_t tries = std::min(plan_.runs(), most_tries);
    std::optional<Error> first_fault;
    for (std::uint64_t tried = 0; tried < tries; ++tried) {
      try {
        begin(1 + (tried * plan_.runs() / tries));
        return simulation_->measures();
      } catch (const Error& error) {
        if (!error.is_bad_input()) throw;
        if (!first_fault) first_fault = error;
      }
    }
    throw Error(*first_fault);
  }

  SweepColumns lay_out(std::uint64_t model_hash) {
    std::vector<std::string> names;
    for (const Measure& measure : first_measures()) names.push_back(measure.name);
    for (const std::string& text : options_.until) conditions_.emplace_back(text, names);
    const bool can_end = simulation_->can_halt() || !conditions_.empty();
    steps_ = options_.steps.value_or(can_end ? Progress::endless : usual_steps);
    return {plan_, std::move(names), model_hash, hash_sweep(model_hash)};
  }

  // Of all that the rows depend on. The world at step 0 stands for the files that it was filled from.
  std::uint64_t hash_sweep(std::uint64_t hash) {
    for (const std::uint64_t number : {simulation_->hash(), plan_.repeats(), steps_, options_.every})
      hash = combine_hash(hash, number);
    for (const Parameter& parameter : simulation_->parameters().all()) {
      if (parameter.effect != Effect::view && parameter.in_force) hash = hash_value(hash, parameter.value);
    }
    for (const Axis& axis : plan_.axes()) {
      hash = hash_text(hash, axis.name);
      for (const Value& value : axis.values) hash = hash_value(hash, value);
    }
    for (const Condition& condition : conditions_) hash = hash_text(hash, condition.text());
    return hash;
  }

  // Adds the rows that come before the last, and returns that one.
  Reading step_to_end(std::uint64_t run, ResultsFile& results) {
    const std::uint64_t stride = !conditions_.empty() ? 1 : options_.every > 0 ? options_.every : steps_;
    for (std::uint64_t done = 0;;) {
      const bool is_due = options_.every > 0 && done % options_.every == 0;
      Reading reading{.step = simulation_->steps_done()};
      if (simulation_->halted() || done == steps_)
        reading.status = simulation_->halted() ? RunStatus::halted : RunStatus::done;
      if (is_due || !conditions_.empty() || reading.status != RunStatus::running)
        reading.measures = simulation_->measures();
      if (std::ranges::any_of(conditions_, [&](const Condition& it) { return it.holds(reading.measures); }))
        reading.status = RunStatus::until;
      if (is_due || reading.status != RunStatus::running) reading.hash = simulation_->hash();
      if (reading.status != RunStatus::running) return reading;
      if (is_due) results.add(columns_.row(run, reading));

      const std::uint64_t batch = std::min(stride, steps_ - done);
      simulation_->step(batch);
      done += batch;
    }
  }

  const SweepOptions& options_;
  std::unique_ptr<Simulation> simulation_;
  SweepPlan plan_;
  std::vector<Condition> conditions_;
  std::uint64_t steps_ = 0;
  SweepColumns columns_;
};

}  // namespace

SweepSummary sweep(Device& device, const Scene& scene, const SweepOptions& options) {
  const Shard shard = Shard::parse(options.shard);
  check_output(options.output, true);
  Sweeper sweeper(device, scene, options);
  ResultsFile results(options.output, sweeper.columns(), shard, options.force);

  SweepSummary summary{.runs = (sweeper.plan().runs() + shard.count - shard.first) / shard.count,
                       .found = results.runs_found(),
                       .is_on_disk = results.is_on_disk()};
  Progress progress("run", summary.runs - summary.found);
  for (std::uint64_t place = summary.found; place < summary.runs; ++place) {
    if (sweeper.perform(shard.first + (place * shard.count), results) == RunStatus::fault) ++summary.faults;
    progress.show(place + 1 - summary.found);
  }
  return summary;
}

void sweep_command(Device& device, const Scene& scene, const SweepOptions& options) {
  const auto [runs, found, faults, is_on_disk] = sweep(device, scene, options);
  if (is_on_disk) {
    fmt::print("{} holds {} run{}{}\n", options.output.string(), runs, runs == 1 ? "" : "s",
               found > 0 ? fmt::format(", of which it had {} already", found) : "");
  }
  if (faults > 0)
    fmt::print(stderr, "myxo: {} of {} runs ended in a fault, which their rows explain\n", faults,
               runs - found);
}

}  // namespace myxo
