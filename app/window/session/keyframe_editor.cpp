#include "app/window/session/keyframe_editor.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr double shortest_new_timeline = 10;
// Keys are put on hundredths of a second.
constexpr double keys_a_second = 100;

bool follows_music(const Timeline& timeline, const std::string& name) {
  const Track* track = timeline.find(name);
  return track != nullptr && track->follows;
}

// A part of the camera that follows the music gets no keys.
std::vector<std::string> group_of(const Timeline& timeline, const Parameters& parameters,
                                  const std::string& name) {
  std::vector<std::string> group{name};
  if (is_camera_parameter(name)) group.assign(camera_parameters.begin(), camera_parameters.end());
  std::erase_if(group, [&](const std::string& part) {
    return follows_music(timeline, part) || parameters.find(part) == nullptr;
  });
  return group;
}

const Keyframe* key_at(const Timeline& timeline, const std::string& name, double seconds) {
  const Track* track = timeline.find(name);
  const std::size_t next = track != nullptr && !track->follows ? track->next_after(seconds) : 0;
  return next > 0 && track->keys[next - 1].seconds == seconds ? &track->keys[next - 1] : nullptr;
}

}  // namespace

const TimelineSelection& KeyframeEditor::selection() const {
  static const TimelineSelection nothing;
  bool exists = timeline().music.has_value();
  if (const auto* key = std::get_if<SelectedKey>(&selection_))
    exists = key_at(timeline(), key->name, key->seconds) != nullptr;
  if (const auto* title = std::get_if<SelectedTitle>(&selection_))
    exists = title->index < timeline().titles.size();
  if (const auto* follower = std::get_if<SelectedFollower>(&selection_))
    exists = follows_music(timeline(), follower->name);
  return exists ? selection_ : nothing;
}

KeyState KeyframeEditor::state_of(const std::string& name) const {
  if (scene_.parameters().at(name).effect == Effect::restart) return KeyState::impossible;
  if (timeline().find(name) == nullptr) return KeyState::none;
  if (follows_music(timeline(), name)) return KeyState::follows;
  const bool is_here =
      key_at(timeline(), name, time_for_key(name)) != nullptr && !scene_.run().is_overridden(name);
  return is_here ? KeyState::at_playhead : KeyState::elsewhere;
}

void KeyframeEditor::add(const std::string& name) {
  scene_.messages().attempt([&] { put_keys(name, scene_.parameters()); });
}

void KeyframeEditor::add(const std::string& name, const std::string& text) {
  if (follows_music(timeline(), name)) return explain_follower(name);
  scene_.messages().attempt([&] { put_keys(name, values_with(name, text)); });
}

void KeyframeEditor::explain_follower(const std::string& name) {
  selection_ = SelectedFollower{name};
  scene_.messages().tell(fmt::format("{} follows the music. Change its two values on the timeline.",
                                     label_of(scene_.parameters().at(name))));
}

Parameters KeyframeEditor::values_with(const std::string& name, const std::string& text) const {
  Parameters values = scene_.parameters();
  values.set_from_text(name, text);
  if (needs_restart(scene_.parameters(), values))
    throw Error::input({}, fmt::format("{} would restart the run, so it cannot be a key", text));
  return values;
}

void KeyframeEditor::toggle(const std::string& name) {
  if (state_of(name) == KeyState::at_playhead) return remove(name, time_for_key(name));
  add(name);
}

void KeyframeEditor::remove(const std::string& name, double seconds) {
  Timeline edited = timeline();
  for (const std::string& part : group_of(edited, scene_.parameters(), name)) edited.remove(part, seconds);
  set_timeline(edited.has_content() ? edited : Timeline{});
}

void KeyframeEditor::move(const std::string& name, double seconds, double to) {
  edit_key(name, seconds, [&](Keyframe& key) { key.seconds = to; });
}

void KeyframeEditor::set_easing(const std::string& name, double seconds, Easing easing) {
  edit_key(name, seconds, [&](Keyframe& key) { key.easing = easing; });
}

bool KeyframeEditor::set_timeline(const Timeline& edited) {
  playback_.set_playing(false);
  Run& run = scene_.run();
  const double seconds = run.clock().seconds_at(playback_.position());
  if (!playback_.change_world([&] { history_.set_timeline(edited); })) return false;
  scene_.unsaved().keys = true;
  playback_.start_seek(run.clock().step_at(seconds));
  return true;
}

// Returns the time of the key at the playhead, or the time for a new one. A live parameter is keyed at the
// start of the step that is shown, so that this step has the key's value.
double KeyframeEditor::time_for_key(const std::string& name) const {
  const Clock& clock = scene_.run().clock();
  const bool is_live = scene_.parameters().at(name).effect == Effect::live;
  const double latest = clock.seconds_at(playback_.position());
  const double earliest = is_live ? clock.seconds_at(std::floor(playback_.position())) : latest;
  const double fresh = std::floor((earliest * keys_a_second) + 1e-6) / keys_a_second;
  if (const Track* track = timeline().find(name); track != nullptr && !track->follows) {
    const std::size_t next = track->next_after(latest + (0.5 / keys_a_second));
    if (next > 0 && track->keys[next - 1].seconds >= fresh) return track->keys[next - 1].seconds;
  }
  return fresh;
}

void KeyframeEditor::put_keys(const std::string& name, const Parameters& values) {
  const std::vector<std::string> group = group_of(timeline(), scene_.parameters(), name);
  if (group.empty()) return explain_follower(name);
  const double seconds = time_for_key(group.front());
  if (seconds > Timeline::longest)
    throw Error::input({}, fmt::format("a timeline may last {} seconds", Timeline::longest));
  Timeline edited = timeline();
  for (const std::string& part : group) {
    const Keyframe* old = key_at(edited, part, seconds);
    edited.put(part, {seconds, values.at(part).value, old != nullptr ? old->easing : Easing::smooth});
  }
  make_room(edited, seconds);
  set_timeline(edited);
}

void KeyframeEditor::make_room(Timeline& edited, double seconds) const {
  const double length = edited.length > 0 ? edited.length : std::ceil(scene_.run().length());
  const double least = timeline().empty() || length == 0 ? shortest_new_timeline : 0;
  edited.length = std::min(std::max({length, seconds, least}), Timeline::longest);
}

void KeyframeEditor::edit_key(const std::string& name, double seconds,
                              const std::function<void(Keyframe&)>& edit) {
  Timeline edited = timeline();
  for (const std::string& part : group_of(edited, scene_.parameters(), name)) {
    const Keyframe* old = key_at(edited, part, seconds);
    if (old == nullptr) continue;
    Keyframe key = *old;
    edit(key);
    edited.put(part, key);
    if (key.seconds != seconds) edited.remove(part, seconds);
    if (edited.length > 0) edited.length = std::max(edited.length, key.seconds);
  }
  set_timeline(edited);
}

}  // namespace myxo
