#include "studio/playback/action_recorder.hpp"

#include <algorithm>

namespace myxo {
namespace {

bool continues_last_stroke(const Stroke& stroke, std::span<const Action> actions) {
  const auto last = std::ranges::find_if(actions.rbegin(), actions.rend(), [](const Action& action) {
    return std::holds_alternative<Drag>(action.what);
  });
  if (last == actions.rend()) return false;
  const Stroke& before = std::get<Drag>(last->what).stroke;
  return std::tie(before.to, before.brush, before.radius, before.strength, before.erase) ==
         std::tie(stroke.from, stroke.brush, stroke.radius, stroke.strength, stroke.erase);
}

// Successive changes of one parameter at one step are merged, so that dragging a slider while paused records
// one action. Changes of text are not merged, since each may act on the world at once, as Life's rule does.
bool replaces(const Action& action, const Action& last) {
  const auto* change = std::get_if<Change>(&action.what);
  const auto* before = std::get_if<Change>(&last.what);
  return change != nullptr && before != nullptr && last.step == action.step && change->name == before->name &&
         !std::holds_alternative<std::string>(change->value);
}

}  // namespace

void ActionRecorder::act(Action action) {
  // A press is recorded before it is performed, since a button whose rule meets a fault still changes the
  // world.
  const bool is_press = std::holds_alternative<Press>(action.what);
  if (!is_press) player_.perform(action);
  drop_future();
  std::vector<Action>& actions = player_.take().actions;
  action.step = player_.now();
  if (auto* drag = std::get_if<Drag>(&action.what); drag != nullptr && drag->goes_on)
    drag->goes_on = continues_last_stroke(drag->stroke, actions);
  if (!actions.empty() && replaces(action, actions.back())) actions.pop_back();
  actions.push_back(std::move(action));
  player_.mark_all_actions_done();
  if (!is_press) return;
  try {
    player_.perform(actions.back());
  } catch (const Error&) {
    // An unfinished press must be undone by a rewind, which would press it again if it stayed in the take.
    if (player_.simulation().damage() == Damage::unfinished_step) {
      actions.pop_back();
      player_.mark_all_actions_done();
    }
    throw;
  }
}

void ActionRecorder::stamp(const std::string& pattern, glm::dvec2 place) {
  std::vector<std::string>& patterns = player_.take().patterns;
  const auto known = static_cast<std::size_t>(std::ranges::find(patterns, pattern) - patterns.begin());
  if (known == patterns.size()) patterns.push_back(pattern);
  act({Stamping{known, place}});
}

void ActionRecorder::drop_future() {
  Take& take = player_.take();
  const bool has_future = take.last_step > player_.now() || take.actions.size() > player_.actions_done();
  take.last_step = player_.now();
  if (!has_future) return;
  take.actions.resize(player_.actions_done());
  for (auto& [name, samples] : take.view)
    std::erase_if(samples, [&](const Sample& sample) { return sample.step > view_.playhead(); });
  std::erase_if(take.view, [](const auto& entry) { return entry.second.empty(); });
  std::erase_if(take.paces, [&](const Pace& pace) { return pace.step > view_.playhead(); });
  checkpoints_.drop_if([&](const Checkpoint& checkpoint) {
    return checkpoint.step > player_.now() || checkpoint.actions_done > player_.actions_done();
  });
  player_.rebuild_clock();
}

bool ActionRecorder::undo() {
  std::vector<Action>& actions = player_.take().actions;
  std::size_t first = player_.actions_done();
  for (bool found = false; !found;) {
    if (first == 0) return false;
    const auto& what = actions[--first].what;
    const auto* drag = std::get_if<Drag>(&what);
    found = std::holds_alternative<Stamping>(what) || (drag != nullptr && !drag->goes_on);
  }
  const std::vector<Checkpoint>& all = checkpoints_.all();
  if (!player_.record().leads_from_start && (all.empty() || all.front().actions_done > first)) return false;

  drop_future();
  rewinder_.mark_changed_from(actions[first].step);
  const bool is_stroke = std::holds_alternative<Drag>(actions[first].what);
  const auto rest = actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(first));
  actions.erase(
      std::remove_if(rest, actions.end(),
                     [&](const Action& it) { return is_stroke && std::holds_alternative<Drag>(it.what); }),
      actions.end());
  checkpoints_.drop_if([&](const Checkpoint& checkpoint) { return checkpoint.actions_done > first; });
  rewinder_.go_back_to(checkpoints_.latest(player_.now()));
  return true;
}

}  // namespace myxo
