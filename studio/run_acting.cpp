// What is done by hand goes into the take.

#include <algorithm>

#include "sim/scene/scene_source.hpp"
#include "studio/checkpoints.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

bool goes_on_from_last_stroke(const Stroke& stroke, std::span<const Action> actions) {
  const auto last = std::ranges::find_if(actions.rbegin(), actions.rend(), [](const Action& action) {
    return std::holds_alternative<Drag>(action.what);
  });
  if (last == actions.rend()) return false;
  const Stroke& before = std::get<Drag>(last->what).stroke;
  return std::tie(before.to, before.brush, before.radius, before.strength, before.erase) ==
         std::tie(stroke.from, stroke.brush, stroke.radius, stroke.strength, stroke.erase);
}

// A slider that is dragged in a paused world leaves one line. A text may act at once, as Life's rule does.
bool replaces(const Action& action, const Action& last) {
  const auto* change = std::get_if<Change>(&action.what);
  const auto* before = std::get_if<Change>(&last.what);
  return change != nullptr && before != nullptr && last.step == action.step && change->name == before->name &&
         !std::holds_alternative<std::string>(change->value);
}

bool suits(const Track& track, const Parameters& parameters) {
  const Parameter* parameter = parameters.find(track.name);
  try {
    return parameter != nullptr && parameter->effect != Effect::restart &&
           std::ranges::all_of(track.keys, [&](const Keyframe& key) {
             return parameter->checked(key.value, {}) == key.value;
           });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void Run::act(Action action) {
  // A button whose rule meets a fault has done the rest of its work all the same.
  const bool counts_anyway = std::holds_alternative<Press>(action.what);
  if (!counts_anyway) perform(action);
  drop_future();
  std::vector<Action>& actions = script_->take.actions;
  action.step = now();
  if (auto* drag = std::get_if<Drag>(&action.what); drag != nullptr && drag->goes_on)
    drag->goes_on = goes_on_from_last_stroke(drag->stroke, actions);
  if (!actions.empty() && replaces(action, actions.back())) actions.pop_back();
  actions.push_back(std::move(action));
  actions_done_ = actions.size();
  if (!counts_anyway) return;
  try {
    perform(actions.back());
  } catch (const Error&) {
    // A rewind undoes a press that was left unfinished, so it must not be pressed again on the way.
    if (simulation_->damage() == Damage::unfinished_step) {
      actions.pop_back();
      --actions_done_;
    }
    throw;
  }
}

void Run::stamp(const std::string& pattern, glm::dvec2 place) {
  std::vector<std::string>& patterns = script_->take.patterns;
  const auto known = static_cast<std::size_t>(std::ranges::find(patterns, pattern) - patterns.begin());
  if (known == patterns.size()) patterns.push_back(pattern);
  act({Stamping{known, place}});
}

void Run::drop_future() {
  Take& take = script_->take;
  const bool has_future = take.last_step > now() || take.actions.size() > actions_done_;
  take.last_step = now();
  if (!has_future) return;
  take.actions.resize(actions_done_);
  for (auto& [name, samples] : take.view)
    std::erase_if(samples, [&](const Sample& sample) { return sample.step > playhead_; });
  std::erase_if(take.view, [](const auto& entry) { return entry.second.empty(); });
  std::erase_if(take.paces, [&](const Pace& pace) { return pace.step > playhead_; });
  checkpoints_->drop_if([&](const Checkpoint& checkpoint) {
    return checkpoint.step > now() || checkpoint.actions_done > actions_done_;
  });
  wind_clock();
}

void Run::reset() {
  Parameters& parameters = simulation_->parameters();
  const Parameters before = parameters;
  for (const Track& track : script_->timeline.tracks)
    parameters.set(track.name, script_->timeline.value_at(parameters.at(track.name), 0));
  try {
    simulation_->reset();
  } catch (const Error&) {
    parameters = before;
    throw;
  }
  script_->take = {.first_step = now()};
  replayable_ = true;
  begin_take();
}

void Run::begin_take() {
  initial_parameters_ = simulation_->parameters();
  checkpoints_->clear();
  by_hand_.clear();
  actions_done_ = 0;
  wind_clock();
  place_view(static_cast<double>(now()));
}

void Run::replace_simulation(std::unique_ptr<Simulation> simulation) {
  Script written = read_script(*simulation);
  const bool is_carried_over =
      simulation->source().kind->continues_after_edit && simulation->steps_done() == now();
  if (!is_carried_over) check_take(written.take, *simulation);
  simulation_ = std::move(simulation);
  std::erase_if(script_->timeline.tracks,
                [&](const Track& track) { return !suits(track, simulation_->parameters()); });
  Take& take = script_->take;
  if (!is_carried_over) {
    take = std::move(written.take);
    return restart_with(simulation_->parameters());
  }
  // The paces stay, so that the keys stay where they are.
  take = {.first_step = take.first_step, .last_step = now(), .paces = std::move(take.paces)};
  replayable_ = false;
  begin_take();
}

}  // namespace myxo
