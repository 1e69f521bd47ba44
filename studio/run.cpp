// Playing a script. The rest of Run is in run_acting.cpp, run_view.cpp and run_rewinding.cpp.

#include "studio/run.hpp"

#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "studio/checkpoints.hpp"
#include "studio/saving/snapshot.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {

Run::Run(Device& device, const Scene& scene)
    : simulation_(make_simulation(device, scene)),
      script_(std::make_unique<Script>(read_script(*simulation_))),
      checkpoints_(std::make_unique<Checkpoints>(device)) {
  if (scene.has_state) {
    resume(scene);
  } else {
    restart_with(simulation_->parameters());
  }
}

Run::~Run() = default;

void Run::restart_with(const Parameters& values) {
  initial_parameters_ = values;
  simulation_->parameters() = initial_parameters_;
  checkpoints_->clear();
  by_hand_.clear();
  replayable_ = true;
  script_->take.last_step = script_->written_last_step;
  start();
  check_take(script_->take, *simulation_);
  arrive();
  place_view(static_cast<double>(now()));
}

// The set-up reads parameters too, so the keys come first.
void Run::start() {
  actions_done_ = 0;
  recall_parameters(0);
  simulation_->reset();
  Take& take = script_->take;
  take.first_step = now();
  if (!take.empty()) take.last_step = std::max(take.last_step, now());
  wind_clock();
}

void Run::resume(const Scene& scene) {
  Take& take = script_->take;
  initial_parameters_ = simulation_->parameters();
  replayable_ = restore_snapshot(*simulation_, scene);
  if (take.empty()) take.first_step = now();
  take.last_step = std::max(take.last_step, now());
  check_take(take, *simulation_);
  actions_done_ = std::ranges::upper_bound(take.actions, now(), {}, &Action::step) - take.actions.begin();
  wind_clock();
  recall_parameters(clock_->seconds_at(static_cast<double>(now())));
  place_view(static_cast<double>(now()));
  for (const std::string& name : change_settings(simulation_->parameters(), scene))
    act({Change{name, simulation_->parameters().at(name).value}});
  record_view();
}

void Run::wind_clock() {
  const Clock wound(*script_, initial_parameters_);
  if (clock_) {
    *clock_ = wound;
  } else {
    clock_ = std::make_unique<Clock>(wound);
  }
}

void Run::step(std::uint64_t count) {
  record_view();
  const auto began = std::chrono::steady_clock::now();
  const std::uint64_t goal = now() + std::min(count, UINT64_MAX - now());
  const auto take_stock = [&] {
    script_->take.last_step = std::max(script_->take.last_step, now());
    checkpoints_->add_work(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    place_view(static_cast<double>(now()));
  };
  try {
    // A fault may have kept the last call from this.
    arrive();
    for (bool goes_on = true; goes_on && now() < goal;) {
      const std::uint64_t before = now();
      simulation_->step(std::min(goal, next_stop()) - before);
      arrive();
      goes_on = now() > before && !halted();
    }
  } catch (const Error&) {
    take_stock();
    throw;
  }
  take_stock();
}

bool Run::halted() const {
  return simulation_->halted() && now() >= script_->take.last_step;
}

// The next step at which the take acts, or a keyed parameter may have changed.
std::uint64_t Run::next_stop() const {
  const std::vector<Action>& actions = script_->take.actions;
  std::uint64_t stop = actions_done_ < actions.size() ? actions[actions_done_].step : UINT64_MAX;
  for (const Track& track : script_->timeline.tracks) {
    if (initial_parameters_.at(track.name).effect == Effect::view || is_overridden(track.name)) continue;
    stop = std::min(stop,
                    clock_->step_before(track.still_until(clock_->seconds_at(static_cast<double>(now())))));
  }
  return std::max(stop, now() + 1);
}

void Run::arrive() {
  // Life takes up a rule only when it is asked to step.
  if (follow_keys(clock_->seconds_at(static_cast<double>(now())))) simulation_->step(0);
  const Take& take = script_->take;
  while (actions_done_ < take.actions.size() && take.actions[actions_done_].step <= now()) {
    const Action& action = take.actions[actions_done_++];
    try {
      perform(action);
    } catch (const Error& error) {
      if (action.line == 0 || !error.is_bad_input()) throw;
      throw Error::input({take.file, action.line}, error.what());
    }
  }
}

bool Run::follow_keys(double seconds) {
  bool changed = false;
  for (const Track& track : script_->timeline.tracks) {
    const Parameter& parameter = simulation_->parameters().at(track.name);
    if (parameter.effect == Effect::view || is_overridden(track.name)) continue;
    const Value value = script_->timeline.value_at(parameter, seconds);
    if (value == parameter.value) continue;
    simulation_->parameters().set(track.name, value);
    changed = true;
  }
  return changed;
}

void Run::perform(const Action& action) {
  if (const auto* change = std::get_if<Change>(&action.what)) {
    simulation_->parameters().set(change->name, change->value);
    // This gives the simulation the chance to refuse at once.
    simulation_->step(0);
    by_hand_.insert(change->name);
  } else if (const auto* drag = std::get_if<Drag>(&action.what)) {
    simulation_->draw(drag->stroke);
  } else if (const auto* stamping = std::get_if<Stamping>(&action.what)) {
    simulation_->clipboard()->stamp(script_->take.patterns[stamping->pattern], stamping->place);
  } else {
    const std::vector<std::string> buttons = simulation_->buttons();
    simulation_->press(std::ranges::find(buttons, std::get<Press>(action.what).button, lower_case) -
                       buttons.begin());
  }
}

// Gives the parameters of the run the values that they have at this time, after the actions that are done.
void Run::recall_parameters(double seconds) {
  std::map<std::string_view, const Value*> changed;
  for (const Action& action : std::span(script_->take.actions).first(actions_done_)) {
    if (const auto* change = std::get_if<Change>(&action.what)) changed[change->name] = &change->value;
  }
  Parameters& parameters = simulation_->parameters();
  for (const Parameter& first : initial_parameters_.all()) {
    if (first.effect != Effect::live) continue;
    const auto change = changed.find(first.name);
    const Value& value = change != changed.end() ? *change->second : first.value;
    if (value != parameters.at(first.name).value) parameters.set(first.name, value);
    by_hand_.erase(first.name);
    if (change != changed.end()) by_hand_.insert(first.name);
  }
  follow_keys(seconds);
}

std::optional<std::uint64_t> Run::steps_left() const {
  const Take& take = script_->take;
  const bool is_all_at_once = now() == take.first_step && !take.actions.empty() && script_->timeline.empty();
  if (take.last_step > now() || is_all_at_once) return take.last_step - now();
  if (!seconds_left()) return std::nullopt;
  return static_cast<std::uint64_t>(clock_->step_at(length())) - now();
}

double Run::length() const {
  const Timeline& timeline = script_->timeline;
  if (timeline.length > 0) return timeline.length;
  return std::max(timeline.last_key(), clock_->seconds_at(static_cast<double>(script_->take.last_step)));
}

std::optional<double> Run::seconds_left() const {
  const double left = length() - clock_->seconds_at(playhead_);
  return left > 0 ? std::optional(left) : std::nullopt;
}

bool Run::is_replayable() const {
  return replayable_ && static_cast<double>(script_->take.last_step) <= latest_step;
}

const Parameters& Run::initial_parameters() const {
  return is_replayable() ? initial_parameters_ : simulation_->parameters();
}

// A scene may be saved as an extension of the one it came from, so what is gone must be said to be.
std::string Run::script_toml(const PictureNamer& name_picture) const {
  Timeline timeline = script_->timeline;
  Take take = is_replayable() ? script_->take : Take{};
  const auto rename = [&](const std::string& name, Value& value) {
    if (auto* picture = std::get_if<Picture>(&value); picture != nullptr && picture->pixels && name_picture)
      *picture = {name_picture(name, *picture)};
  };
  for (Track& track : timeline.tracks) {
    for (Keyframe& key : track.keys) rename(track.name, key.value);
  }
  for (Action& action : take.actions) {
    if (auto* change = std::get_if<Change>(&action.what)) rename(change->name, change->value);
  }
  for (auto& [name, samples] : take.view) {
    for (Sample& sample : samples) rename(name, sample.value);
  }
  const std::string text = !timeline.empty() || script_->file_has_timeline ? to_toml(timeline) : "";
  return !take.empty() || script_->file_has_take ? text + to_toml(take) : text;
}

}  // namespace myxo
