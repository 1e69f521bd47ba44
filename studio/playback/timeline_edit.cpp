#include "studio/playback/timeline_edit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace myxo {
namespace {

// Returns the time until which two tracks of a parameter give the same values. A null track keeps the value
// `first`.
double same_until(const Track* old, const Track* fresh, const Value& first) {
  if ((old != nullptr && old->follows) || (fresh != nullptr && fresh->follows)) return 0;
  const std::vector<Keyframe> constant{{0, first}};
  const std::vector<Keyframe>& before = old != nullptr ? old->keys : constant;
  const std::vector<Keyframe>& after = fresh != nullptr ? fresh->keys : constant;
  const auto is_constant = [&](const std::vector<Keyframe>& keys) {
    return std::ranges::all_of(keys, [&](const Keyframe& key) { return key.value == before.front().value; });
  };
  if (before == after || (is_constant(before) && is_constant(after))) return HUGE_VAL;
  const auto [differs, other] = std::ranges::mismatch(before, after);
  if (differs != before.begin()) return std::prev(differs)->seconds;
  return differs->value == other->value ? std::min(differs->seconds, other->seconds) : 0;
}

bool is_change_of(const Action& action, const std::string& name) {
  const auto* change = std::get_if<Change>(&action.what);
  return change != nullptr && change->name == name;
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

// Removes the take's changes of a parameter. Returns the step of the first, or UINT64_MAX if there were none.
std::uint64_t erase_changes(Take& take, const std::string& name) {
  const auto changes_it = [&](const Action& action) { return is_change_of(action, name); };
  const auto first = std::ranges::find_if(take.actions, changes_it);
  const std::uint64_t step = first != take.actions.end() ? first->step : UINT64_MAX;
  std::erase_if(take.actions, changes_it);
  return step;
}

}  // namespace

std::uint64_t replace_timeline(ScriptPlayer& player, ViewRecorder& view, Timeline timeline) {
  const Timeline old = std::exchange(player.script().timeline, std::move(timeline));
  const Timeline& fresh = player.script().timeline;
  const Parameters& initial = player.record().initial_parameters;
  Take& take = player.take();
  const bool has_live_keys = std::ranges::any_of(
      fresh.tracks, [&](const Track& track) { return initial.at(track.name).effect == Effect::live; });
  const bool has_same_levels =
      old.music && fresh.music ? old.music->has_levels_of(*fresh.music) : !old.music && !fresh.music;

  std::uint64_t first_changed = UINT64_MAX;
  const auto changes_at = [&](double seconds) {
    if (!std::isinf(seconds)) first_changed = std::min(first_changed, player.clock().step_before(seconds));
  };
  for (const Parameter& parameter : initial.all()) {
    const std::string& name = parameter.name;
    const Track* before = old.find(name);
    const Track* after = fresh.find(name);
    const bool is_kept = before != nullptr && after != nullptr && *before == *after;
    if (before == after || (is_kept && (has_same_levels || !after->follows))) continue;
    // A reset may have made a louder value the initial one.
    if (after == nullptr && before->follows)
      player.record().initial_parameters.set(name, before->keys.front().value);
    const double agree = same_until(before, after, parameter.value);
    if (parameter.effect == Effect::live) {
      changes_at(agree);
      first_changed = std::min(first_changed, erase_changes(take, name));
      continue;
    }
    // The speed decides on which step each keyframe falls.
    if (name == "view.speed" && has_live_keys)
      changes_at(before != nullptr && after != nullptr ? agree - (1 / Clock::frames_a_second) : 0);
    if (name == "view.speed") take.paces.clear();
    take.view.erase(name);
    view.release(name);
    player.simulation().parameters().set(name, parameter.value);
  }
  player.rebuild_clock();
  // Without this, a rewind would take the values that were just set for changes by the user.
  view.show_at(view.playhead());
  return first_changed;
}

void drop_unsuitable_tracks(Timeline& timeline, const Parameters& parameters) {
  std::erase_if(timeline.tracks, [&](const Track& track) { return !suits(track, parameters); });
}

}  // namespace myxo
