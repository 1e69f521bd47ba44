#include "app/window/keying.hpp"

#include <algorithm>
#include <cmath>

#include "studio/run.hpp"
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

// That of the key at the playhead, or of a new one. What changes the run is keyed at the start of the step
// that is shown, so that this step has the key's value.
double time_for_key(Lab& lab, const std::string& name) {
  const Clock& clock = lab.run().clock();
  const bool is_live = lab.parameters().at(name).effect == Effect::live;
  const double latest = clock.seconds_at(lab.moment());
  const double earliest = is_live ? clock.seconds_at(std::floor(lab.moment())) : latest;
  const double fresh = std::floor((earliest * keys_a_second) + 1e-6) / keys_a_second;
  if (const Track* track = lab.run().script().timeline.find(name)) {
    const std::size_t next = track->next_after(latest + (0.5 / keys_a_second));
    if (next > 0 && track->keys[next - 1].seconds >= fresh) return track->keys[next - 1].seconds;
  }
  return fresh;
}

void put_keys(Lab& lab, const std::string& name, const Parameters& values) {
  const double seconds = time_for_key(lab, name);
  if (seconds > Timeline::longest)
    throw Error::input({}, fmt::format("a timeline may last {} seconds", Timeline::longest));
  Timeline timeline = lab.run().script().timeline;
  for (const std::string& part : group_of(name)) {
    const Keyframe* old = key_at(timeline, part, seconds);
    timeline.put(part, {seconds, values.at(part).value, old != nullptr ? old->easing : Easing::smooth});
  }
  const double length = timeline.length > 0 ? timeline.length : std::ceil(lab.run().length());
  const double least = lab.run().script().timeline.empty() ? shortest_new_timeline : 0;
  timeline.length = std::min(std::max({length, seconds, least}), Timeline::longest);
  lab.set_timeline(timeline);
}

void edit_key(Lab& lab, const std::string& name, double seconds, const std::function<void(Keyframe&)>& edit) {
  Timeline timeline = lab.run().script().timeline;
  for (const std::string& part : group_of(name)) {
    const Keyframe* old = key_at(timeline, part, seconds);
    if (old == nullptr) continue;
    Keyframe key = *old;
    edit(key);
    timeline.put(part, key);
    if (key.seconds != seconds) timeline.remove(part, seconds);
    if (timeline.length > 0) timeline.length = std::max(timeline.length, key.seconds);
  }
  lab.set_timeline(timeline);
}

}  // namespace

Keying keying_of(Lab& lab, const std::string& name) {
  const Timeline& timeline = lab.run().script().timeline;
  if (lab.parameters().at(name).effect == Effect::restart) return Keying::impossible;
  if (timeline.find(name) == nullptr) return Keying::none;
  const bool is_here =
      key_at(timeline, name, time_for_key(lab, name)) != nullptr && !lab.run().is_overridden(name);
  return is_here ? Keying::here : Keying::elsewhere;
}

void put_key(Lab& lab, const std::string& name) {
  lab.messages().attempt([&] { put_keys(lab, name, lab.parameters()); });
}

void put_key(Lab& lab, const std::string& name, const std::string& text) {
  lab.messages().attempt([&] {
    Parameters values = lab.parameters();
    values.set_from_text(name, text);
    if (needs_restart(lab.parameters(), values))
      throw Error::input({}, fmt::format("{} would restart the run, so it cannot be a key", text));
    put_keys(lab, name, values);
  });
}

void toggle_key(Lab& lab, const std::string& name) {
  if (keying_of(lab, name) == Keying::here) return remove_key(lab, name, time_for_key(lab, name));
  put_key(lab, name);
}

void remove_key(Lab& lab, const std::string& name, double seconds) {
  Timeline timeline = lab.run().script().timeline;
  for (const std::string& part : group_of(name)) timeline.remove(part, seconds);
  lab.set_timeline(timeline.tracks.empty() ? Timeline{} : timeline);
}

void move_key(Lab& lab, const std::string& name, double seconds, double to) {
  edit_key(lab, name, seconds, [&](Keyframe& key) { key.seconds = to; });
}

void ease_key(Lab& lab, const std::string& name, double seconds, Easing easing) {
  edit_key(lab, name, seconds, [&](Keyframe& key) { key.easing = easing; });
}

}  // namespace myxo
