// The edits of titles, of music, and of the parameters that follow it.

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/session/keyframe_editor.hpp"
#include "base/text.hpp"
#include "render/title_layout.hpp"
#include "studio/music/sound.hpp"

namespace myxo {
namespace {

constexpr double new_title_seconds = 3;

// Returns a number that is clearly different but not wild, above the present one if there is room.
double louder_number(const Parameter& parameter, double number, double least_change) {
  const double fifth = parameter.has_range() ? (parameter.high - parameter.low) / 5 : 1;
  const double doubling = std::abs(number);
  const double usual = number == 0                                       ? fifth
                       : parameter.logarithmic || !parameter.has_range() ? doubling
                                                                         : std::min(fifth, 2 * doubling);
  // Even a small move of the camera is plain to see.
  const double slight = parameter.name == "view.zoom" ? number / 10 : 0.02;
  const double change = std::max(is_camera_parameter(parameter.name) ? slight : usual, least_change);
  const double other = number + change <= parameter.high ? number + change : number - (change / 2);
  return std::clamp(other, parameter.low, parameter.high);
}

Value louder_value(const Parameter& parameter) {
  const Value& value = parameter.value;
  if (const auto* number = std::get_if<double>(&value)) {
    const double rounded =
        parse_number<double>(fmt::format("{:.3g}", louder_number(parameter, *number, 0))).value();
    return std::clamp(rounded, parameter.low, parameter.high);
  }
  if (const auto* whole = std::get_if<std::int64_t>(&value))
    return static_cast<std::int64_t>(louder_number(parameter, static_cast<double>(*whole), 1));
  if (const auto* is_on = std::get_if<bool>(&value)) return !*is_on;
  if (std::holds_alternative<Colour>(value)) return Colour{1, 1, 1};
  if (parameter.choices.empty()) return value;
  const auto chosen =
      std::ranges::find(parameter.choices, std::get<std::string>(value)) - parameter.choices.begin();
  return parameter.choices.at((chosen + 1) % parameter.choices.size());
}

}  // namespace

bool KeyframeEditor::add_title() {
  Timeline edited = timeline();
  if (edited.titles.size() == Timeline::most_titles) {
    scene_.messages().warn(fmt::format("A timeline may have {} titles.", Timeline::most_titles));
    return false;
  }
  make_room(edited, 0);
  const double playhead = scene_.run().clock().seconds_at(playback_.position());
  const double start = std::max(std::min(playhead - 0.5, edited.length - new_title_seconds), 0.0);
  Title title{"Title", std::floor(start * 10) / 10};
  title.end = std::min(std::round((title.start + new_title_seconds) * 10) / 10, edited.length);
  const auto is_in_the_way = [&](const Title& other) {
    return other.start < title.end && title.start < other.end && std::abs(other.y - title.y) < 0.1;
  };
  for (const double y : {0.8, 0.2, 0.5}) {
    title.y = y;
    if (std::ranges::none_of(edited.titles, is_in_the_way)) break;
  }
  edited.titles.push_back(title);
  if (!set_timeline(edited)) return false;
  show_title(edited.titles.size() - 1);
  return true;
}

bool KeyframeEditor::set_title(std::size_t index, const Title& title) {
  Timeline edited = timeline();
  if (title == edited.titles.at(index)) return true;
  if (title.text != edited.titles[index].text &&
      !scene_.messages().attempt([&] { check_title_glyphs(title.text); }))
    return false;
  edited.titles[index] = title;
  if (edited.length > 0) make_room(edited, title.end);
  return set_timeline(edited);
}

void KeyframeEditor::show_title(std::size_t index) {
  selection_ = SelectedTitle{index};
  const Title& title = timeline().titles.at(index);
  const Clock& clock = scene_.run().clock();
  if (timeline().opacity_of(title, clock.seconds_at(playback_.position())) < 1)
    playback_.seek(clock.step_at(title.start + title.fade()));
}

bool KeyframeEditor::set_music(const Sound& sound) {
  Timeline edited = timeline();
  edited.set_music(sound.file, sound.curves);
  if (edited.length == 0)
    edited.length = std::max(std::round(100 * edited.music->end()) / 100, edited.last_key());
  // A run that has been left to play may be far past the end of the new film.
  if (scene_.run().clock().seconds_at(playback_.position()) >= edited.length) playback_.seek(0);
  if (!set_timeline(edited)) return false;
  selection_ = SelectedMusic{};
  return true;
}

void KeyframeEditor::set_music_start(double seconds) {
  Timeline edited = timeline();
  Music& music = edited.music.value();
  music.start = std::clamp(seconds, -Timeline::longest, music.curves->seconds());
  set_timeline(edited);
}

void KeyframeEditor::follow(const std::string& name, Signal signal) {
  Timeline edited = timeline();
  const Track* track = edited.find(name);
  const Parameter& parameter = scene_.parameters().at(name);
  const bool follows = track != nullptr && track->follows;
  const Value quiet = follows ? track->keys.front().value : parameter.value;
  const Value loud = follows ? track->keys.back().value : louder_value(parameter);
  edited.follow(name, signal, quiet, loud);
  if (!set_timeline(edited)) return;
  selection_ = SelectedFollower{name};
  // Below this level, a curve is only what leaks in from the other bands.
  constexpr int faintest_level = 32;
  if (edited.music && std::ranges::max(edited.music->curves->of(signal)) < faintest_level) {
    scene_.messages().tell(fmt::format("Myxo finds no {} in this music, so the parameter will hardly move.",
                                       signal_names.at(static_cast<std::size_t>(signal))));
  }
}

void KeyframeEditor::set_follower_value(const std::string& name, bool is_loud, const std::string& text) {
  scene_.messages().attempt([&] {
    Timeline edited = timeline();
    std::vector<Keyframe>& keys = std::ranges::find(edited.tracks, name, &Track::name)->keys;
    (is_loud ? keys.back() : keys.front()).value = values_with(name, text).at(name).value;
    set_timeline(edited);
  });
}

void KeyframeEditor::remove_selection() {
  const TimelineSelection selected = std::exchange(selection_, {});
  if (const auto* key = std::get_if<SelectedKey>(&selected)) return remove(key->name, key->seconds);
  Timeline edited = timeline();
  if (const auto* title = std::get_if<SelectedTitle>(&selected))
    edited.titles.erase(edited.titles.begin() + static_cast<std::ptrdiff_t>(title->index));
  if (const auto* follower = std::get_if<SelectedFollower>(&selected))
    std::erase_if(edited.tracks, [&](const Track& track) { return track.name == follower->name; });
  if (std::holds_alternative<SelectedMusic>(selected)) {
    edited.music.reset();
    std::erase_if(edited.tracks, [](const Track& track) { return track.follows.has_value(); });
  }
  set_timeline(edited.has_content() ? edited : Timeline{});
}

}  // namespace myxo
