#include "app/window/panels/timeline_music.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

// Draws a bar for every other pixel, as high as the signal's peak there. `origin` is the height in the row,
// from 0 to 1, from which the bars grow.
void draw_levels(const Music& music, Signal signal, const TimeAxis& axis, float top, float origin,
                 ImU32 colour) {
  const float height = TimelineTracks::row_height() - scaled(6);
  const float base = top + scaled(3) + (height * (1 - origin));
  const float pitch = scaled(2);
  const double span = axis.seconds * pitch / axis.width;
  const int points = static_cast<int>(span * MusicCurves::points_a_second) + 1;
  for (int bar = 0; static_cast<float>(bar + 1) * pitch <= axis.width; ++bar) {
    float level = 0;
    for (int point = 0; point < points; ++point)
      level = std::max(level, static_cast<float>(
                                  music.level(signal, span * (bar + (static_cast<double>(point) / points)))));
    const float x = std::round(axis.left) + (static_cast<float>(bar) * pitch);
    ImGui::GetWindowDrawList()->AddRectFilled({x, base - (level * height * (1 - origin))},
                                              {x + scaled(1), base + (level * height * origin)}, colour);
  }
}

void outline_lane(const TimeAxis& axis, float top) {
  ImGui::GetWindowDrawList()->AddRect({axis.left, top + 1},
                                      {axis.left + axis.width, top + TimelineTracks::row_height() - 1},
                                      palette::label, scaled(3));
}

}  // namespace

std::size_t TimelineMusic::row_count(const Timeline& timeline) {
  return (timeline.music ? 1 : 0) +
         std::ranges::count_if(timeline.tracks, [](const Track& track) { return track.follows.has_value(); });
}

void TimelineMusic::draw_rows(const Timeline& timeline, const TimeAxis& axis) {
  if (timeline.music) draw_waveform(*timeline.music, axis);
  for (const Track& track : timeline.tracks) {
    if (track.follows) draw_follower(timeline, track, axis);
  }
}

// A drag slides the music along the film. That may replay the run, so it is applied only on release.
void TimelineMusic::draw_waveform(const Music& music, const TimeAxis& axis) {
  const float top = ImGui::GetCursorScreenPos().y;
  ImGui::Dummy({axis.label_width, TimelineTracks::row_height()});
  widgets::text_in_item(icon::music, palette::faint, 0);
  widgets::text_in_item("Music", palette::label, 0, key_button_width());
  ImGui::SameLine();
  ImGui::InvisibleButton("music", {axis.width, TimelineTracks::row_height()});
  if (ImGui::IsItemActivated()) keyframes_.select(SelectedMusic{});
  if (ImGui::IsItemActive()) dragged_seconds_ = axis.seconds * ImGui::GetMouseDragDelta().x / axis.width;
  Music moved = music;
  if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && dragged_seconds_ != 0)
    moved.start = TimeAxis::snapped(music.start - dragged_seconds_);

  axis.draw_lane(top);
  draw_levels(moved, Signal::loudness, axis, top, 0.5F, palette::label);
  if (std::holds_alternative<SelectedMusic>(keyframes_.selection())) outline_lane(axis, top);
  widgets::tooltip("Drag to choose which part of the music the film has.", music.file.filename().string());
  if (ImGui::IsItemDeactivated() && moved.start != music.start) keyframes_.set_music_start(moved.start);
}

void TimelineMusic::draw_follower(const Timeline& timeline, const Track& track, const TimeAxis& axis) {
  ImGui::PushID(track.name.c_str());
  const float top = ImGui::GetCursorScreenPos().y;
  draw_key_button(keyframes_, track.name);
  ImGui::Dummy({axis.label_width - key_button_width() - scaled(8), TimelineTracks::row_height()});
  const bool is_overridden = scene_.run().is_overridden(track.name);
  widgets::text_in_item(label_of(scene_.parameters().at(track.name)),
                        is_overridden ? palette::caution : palette::label, 0);
  widgets::tooltip(is_overridden ? "It has been set by hand, and has left the music." : "", track.name);
  ImGui::SameLine(0, scaled(8));
  if (ImGui::InvisibleButton("follower", {axis.width, TimelineTracks::row_height()}))
    keyframes_.select(SelectedFollower{track.name});

  axis.draw_lane(top);
  if (timeline.music) draw_levels(*timeline.music, track.follows.value(), axis, top, 0, palette::accent);
  const auto* selected = std::get_if<SelectedFollower>(&keyframes_.selection());
  if (selected != nullptr && selected->name == track.name) outline_lane(axis, top);
  widgets::tooltip(
      "Click to change what it follows, and its two values.",
      fmt::format("{}, from {} to {}", as_label(signal_names.at(static_cast<std::size_t>(*track.follows))),
                  readable_value(track.keys.front().value), readable_value(track.keys.back().value)));
  ImGui::PopID();
}

}  // namespace myxo
