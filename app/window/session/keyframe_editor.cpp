#include "app/window/session/keyframe_editor.hpp"

#include <algorithm>
#include <cmath>

#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr double shortest_new_timeline = 10;
// Keys are put on hundredths of a second.
constexpr double keys_a_second = 100;

std::vector<std::string> group_of(const std::string& name) {
  return is_camera_parameter(name)
             ? std::vector<std::string>(camera_parameters.begin(), camera_parameters.end())
             : std::vector{name};
}

const Keyframe* key_at(const Timeline& timeline, const std::string& name, double seconds) {
  const Track* track = timeline.find(name);
  const std::size_t next = track != nullptr ? track->next_after(seconds) : 0;
  return next > 0 && track->keys[next - 1].seconds == seconds ? &track->keys[next - 1] : nullptr;
}

}  // namespace

KeyState KeyframeEditor::state_of(const std::string& name) const {
  const Timeline& timeline = scene_.run().script().timeline;
  if (scene_.parameters().at(name).effect == Effect::restart) return KeyState::impossible;
  if (timeline.find(name) == nullptr) return KeyState::none;
  const bool is_here =
      key_at(timeline, name, time_for_key(name)) != nullptr && !scene_.run().is_overridden(name);
  return is_here ? KeyState::at_playhead : KeyState::elsewhere;
}

void KeyframeEditor::add(const std::string& name) {
  scene_.messages().attempt([&] { put_keys(name, scene_.parameters()); });
}

void KeyframeEditor::add(const std::string& name, const std::string& text) {
  scene_.messages().attempt([&] {
    Parameters values = scene_.parameters();
    values.set_from_text(name, text);
    if (needs_restart(scene_.parameters(), values))
      throw Error::input({}, fmt::format("{} would restart the run, so it cannot be a key", text));
    put_keys(name, values);
  });
}

void KeyframeEditor::toggle(const std::string& name) {
  if (state_of(name) == KeyState::at_playhead) return remove(name, time_for_key(name));
  add(name);
}

void KeyframeEditor::remove(const std::string& name, double seconds) {
  Timeline timeline = scene_.run().script().timeline;
  for (const std::string& part : group_of(name)) timeline.remove(part, seconds);
  set_timeline(timeline.tracks.empty() ? Timeline{} : timeline);
}

void KeyframeEditor::move(const std::string& name, double seconds, double to) {
  edit_key(name, seconds, [&](Keyframe& key) { key.seconds = to; });
}

void KeyframeEditor::set_easing(const std::string& name, double seconds, Easing easing) {
  edit_key(name, seconds, [&](Keyframe& key) { key.easing = easing; });
}

void KeyframeEditor::set_timeline(const Timeline& timeline) {
  playback_.set_playing(false);
  Run& run = scene_.run();
  const double seconds = run.clock().seconds_at(playback_.position());
  if (!playback_.change_world([&] { history_.set_timeline(timeline); })) return;
  scene_.unsaved().keys = true;
  playback_.start_seek(run.clock().step_at(seconds));
}

// Returns the time of the key at the playhead, or the time for a new one. A live parameter is keyed at the
// start of the step that is shown, so that this step has the key's value.
double KeyframeEditor::time_for_key(const std::string& name) const {
  const Clock& clock = scene_.run().clock();
  const bool is_live = scene_.parameters().at(name).effect == Effect::live;
  const double latest = clock.seconds_at(playback_.position());
  const double earliest = is_live ? clock.seconds_at(std::floor(playback_.position())) : latest;
  const double fresh = std::floor((earliest * keys_a_second) + 1e-6) / keys_a_second;
  if (const Track* track = scene_.run().script().timeline.find(name)) {
    const std::size_t next = track->next_after(latest + (0.5 / keys_a_second));
    if (next > 0 && track->keys[next - 1].seconds >= fresh) return track->keys[next - 1].seconds;
  }
  return fresh;
}

void KeyframeEditor::put_keys(const std::string& name, const Parameters& values) {
  const double seconds = time_for_key(name);
  if (seconds > Timeline::longest)
    throw Error::input({}, fmt::format("a timeline may last {} seconds", Timeline::longest));
  Timeline timeline = scene_.run().script().timeline;
  for (const std::string& part : group_of(name)) {
    const Keyframe* old = key_at(timeline, part, seconds);
    timeline.put(part, {seconds, values.at(part).value, old != nullptr ? old->easing : Easing::smooth});
  }
  const double length = timeline.length > 0 ? timeline.length : std::ceil(scene_.run().length());
  const double least = scene_.run().script().timeline.empty() ? shortest_new_timeline : 0;
  timeline.length = std::min(std::max({length, seconds, least}), Timeline::longest);
  set_timeline(timeline);
}

void KeyframeEditor::edit_key(const std::string& name, double seconds,
                              const std::function<void(Keyframe&)>& edit) {
  Timeline timeline = scene_.run().script().timeline;
  for (const std::string& part : group_of(name)) {
    const Keyframe* old = key_at(timeline, part, seconds);
    if (old == nullptr) continue;
    Keyframe key = *old;
    edit(key);
    timeline.put(part, key);
    if (key.seconds != seconds) timeline.remove(part, seconds);
    if (timeline.length > 0) timeline.length = std::max(timeline.length, key.seconds);
  }
  set_timeline(timeline);
}

}  // namespace myxo
