#include "studio/sweep/sweep.hpp"

#include <algorithm>

#include "compute/tally.hpp"
#include "sim/interfaces/statistics.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/script/script.hpp"
#include "studio/sweep/condition.hpp"
#include "studio/sweep/ineffective_flags.hpp"
#include "studio/sweep/results_file.hpp"

namespace myxo {
namespace {

std::uint64_t hash_text(std::uint64_t hash, std::string_view text) {
  for (const char character : text) hash = combine_hash(hash, static_cast<unsigned char>(character));
  return combine_hash(hash, text.size());
}

// A picture is hashed by its pixels, so that moving its file changes nothing.
std::uint64_t hash_value(std::uint64_t hash, const Value& value) {
  const auto* picture = std::get_if<Picture>(&value);
  if (picture == nullptr || !picture->pixels) return hash_text(hash, to_text(value));
  for (const std::uint32_t pixel : *picture->pixels) hash = combine_hash(hash, pixel);
  return combine_hash(hash, picture->size.width);
}

// A built-in model counts in the form that 1.0.0 had, so that a sweep which was begun then can be resumed.
std::uint64_t hash_model(const Scene& scene) {
  const SceneSource source(scene, {.prefers_cl = true});
  if (!source.file) return hash_text(0, read_bytes(scene.name, UINT64_MAX));
  std::uint64_t hash = 0;
  for (const SceneText& file : source.texts()) hash = hash_text(hash, file.text);
  return hash;
}

std::vector<Measure> measures_without_faults(Simulation& world) {
  std::vector<Measure> measures;
  for (const std::string& name : world.measure_names()) {
    try {
      measures.push_back({name, world.statistics()->measure(name).value_or(NAN)});
    } catch (const Error& error) {
      if (!error.is_bad_input()) throw;
    }
  }
  return measures;
}

class Sweeper {
 public:
  Sweeper(Device& device, const Scene& scene, const SweepOptions& options, const WarningHandler& warn)
      : options_(options),
        run_(device, scene),
        world_(run_.simulation()),
        warnings_(world_, warn),
        plan_(run_.initial_parameters(), options.varied, options.repeats),
        columns_(make_columns(hash_model(scene))) {
    warn(ineffective_flags(run_, scene, plan_, options));
  }

  const SweepPlan& plan() const { return plan_; }
  const SweepColumns& columns() const { return columns_; }

  RunStatus perform(std::uint64_t run, ResultsFile& results) {
    SweepRow last;
    bool has_begun = false;
    try {
      run_.restart_with(plan_.parameters_of(run));
      has_begun = true;
      last = step_to_end(run, results);
    } catch (const Error& error) {
      // A failure of the device or the disk is not a result. It ends the sweep, so that the run is tried
      // again.
      if (!error.is_bad_input()) throw;
      last = {
          .step = has_begun ? world_.steps_done() : 0, .status = RunStatus::fault, .message = error.what()};
    }
    results.add(columns_.row(run, last));
    results.finish_run();
    warnings_.pass_on_new();
    return last.status;
  }

 private:
  SweepColumns make_columns(std::uint64_t model_hash) {
    for (const Axis& axis : plan_.axes()) {
      if (run_.script().timeline.find(axis.name) != nullptr)
        throw Error::input({}, axis.name + " has keys in the scene's timeline, so it cannot be varied");
    }
    std::vector<std::string> names = world_.measure_names();
    for (const std::string& text : options_.until) conditions_.emplace_back(text, names);
    return {plan_, std::move(names), model_hash, hash_sweep(model_hash)};
  }

  // The limit for the run that has just begun, since a varied parameter may decide whether it can halt.
  std::uint64_t most_steps() const {
    return options_.steps.value_or(run_.default_step_count(!conditions_.empty()));
  }

  // Hashes everything that the rows depend on. The hash of the world at step 0 covers any loaded files.
  std::uint64_t hash_sweep(std::uint64_t hash) {
    for (const std::uint64_t number : {world_.hash(), plan_.repeats(), most_steps(), options_.every})
      hash = combine_hash(hash, number);
    for (const Parameter& parameter : run_.initial_parameters().all()) {
      if (parameter.in_force) hash = hash_value(hash, parameter.value);
    }
    for (const Axis& axis : plan_.axes()) {
      hash = hash_text(hash, axis.name);
      for (const Value& value : axis.values) hash = hash_value(hash, value);
    }
    for (const Condition& condition : conditions_) hash = hash_text(hash, condition.text());
    return hash;
  }

  RunStatus status(bool is_last_step) {
    if (std::ranges::any_of(conditions_, [&](const Condition& it) { return it.holds_in(world_); }))
      return RunStatus::until;
    return run_.halted() ? RunStatus::halted : is_last_step ? RunStatus::done : RunStatus::running;
  }

  // A fault in one measure ends the run, and its row still has all the others.
  SweepRow read(RunStatus status) {
    SweepRow values{.step = world_.steps_done(), .hash = world_.hash(), .status = status};
    try {
      values.measures = world_.measures();
    } catch (const Error& error) {
      if (!error.is_bad_input() || world_.statistics() == nullptr) throw;
      values.measures = measures_without_faults(world_);
      values.status = RunStatus::fault;
      values.message = error.what();
    }
    return values;
  }

  // Adds every row of the run but the last, which it returns.
  SweepRow step_to_end(std::uint64_t run, ResultsFile& results) {
    const std::uint64_t steps = most_steps();
    const std::uint64_t stride = !conditions_.empty() ? 1 : options_.every > 0 ? options_.every : steps;
    for (std::uint64_t done = 0;;) {
      const RunStatus now = status(done == steps);
      if (now != RunStatus::running || (options_.every > 0 && done % options_.every == 0)) {
        SweepRow values = read(now);
        if (values.status != RunStatus::running) return values;
        results.add(columns_.row(run, values));
      }
      const std::uint64_t batch = std::min(stride, steps - done);
      run_.step(batch);
      done += batch;
    }
  }

  const SweepOptions& options_;
  Run run_;
  Simulation& world_;
  WarningRelay warnings_;
  SweepPlan plan_;
  std::vector<Condition> conditions_;
  SweepColumns columns_;
};

}  // namespace

SweepSummary sweep(Device& device, const Scene& scene, const SweepOptions& options,
                   const SweepCallbacks& callbacks) {
  const Shard shard = Shard::parse(options.shard);
  if (scene.has_state)
    throw Error::input({scene.snapshot},
                       "a sweep sets up each run afresh, so it takes a scene and no snapshot");
  check_output(options.output, true);
  Sweeper sweeper(device, scene, options, callbacks.warn);
  ResultsFile results(options.output, sweeper.columns(), shard, options.force);

  SweepSummary summary{.runs = (sweeper.plan().runs() + shard.count - shard.first) / shard.count,
                       .found = results.runs_found()};
  const std::uint64_t to_do = summary.runs - summary.found;
  callbacks.progress(0, to_do);
  for (std::uint64_t index = summary.found; index < summary.runs; ++index) {
    if (sweeper.perform(shard.first + (index * shard.count), results) == RunStatus::fault) ++summary.faults;
    callbacks.progress(index + 1 - summary.found, to_do);
  }
  return summary;
}

}  // namespace myxo
