#include "app/window/panels/timeline_tracks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/slider_scale.hpp"
#include "app/window/widgets/widgets.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

bool is_number(const Value& value) {
  return std::holds_alternative<double>(value) || std::holds_alternative<std::int64_t>(value);
}

// Draws a number as a curve between the track's minimum and maximum, and a colour as a band.
void draw_values(const Timeline& timeline, const Track& track, const Parameter& parameter, ImVec2 low,
                 ImVec2 high, double seconds) {
  const bool is_colour = std::holds_alternative<Colour>(parameter.value);
  if (!is_colour && !is_number(parameter.value)) return;
  const auto height_of = [&](const Value& value) {
    const double number = is_colour ? 0 : number_in(value);
    return parameter.logarithmic && parameter.low > 0 ? std::log(number) : number;
  };
  const auto [least, most] =
      std::ranges::minmax(track.keys, {}, [&](const Keyframe& key) { return height_of(key.value); });
  const double range = height_of(most.value) - height_of(least.value);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const int pieces = static_cast<int>((high.x - low.x) / scaled(4)) + 1;
  for (int piece = 0; piece <= pieces; ++piece) {
    const float fraction = static_cast<float>(piece) / static_cast<float>(pieces);
    const float x = std::lerp(low.x, high.x, fraction);
    const Value value = timeline.value_at(parameter, seconds * fraction);
    if (is_colour) {
      canvas.AddRectFilled({x, high.y - scaled(1)}, {std::min(x + scaled(5), high.x), high.y + scaled(3)},
                           widgets::packed(std::get<Colour>(value)));
    } else {
      const double level = range > 0 ? (height_of(value) - height_of(least.value)) / range : 0.5;
      canvas.PathLineTo({x, std::lerp(high.y, low.y, static_cast<float>(level))});
    }
  }
  canvas.PathStroke(palette::faint, 0, scaled(1));
}

}  // namespace

float TimelineTracks::row_height() {
  return scaled(24);
}

// The camera's tracks share one row, which comes first.
std::vector<const Track*> TimelineTracks::rows_of(const Timeline& timeline) {
  std::vector<const Track*> rows;
  const auto* const camera = std::ranges::find_if(camera_parameters, [&](auto name) {
    const Track* track = timeline.find(name);
    return track != nullptr && !track->follows;
  });
  if (camera != camera_parameters.end()) rows.push_back(timeline.find(*camera));
  for (const Track& track : timeline.tracks) {
    if (!is_camera_parameter(track.name) && !track.follows) rows.push_back(&track);
  }
  return rows;
}

double TimeAxis::snapped(double time) {
  const double parts = ImGui::GetIO().KeyShift ? 100 : 10;
  return std::round(time * parts) / parts;
}

double TimeAxis::time_under_cursor() const {
  const double fraction = std::clamp((ImGui::GetMousePos().x - left) / width, 0.0F, 1.0F);
  return snapped(std::min(fraction * seconds, Timeline::longest));
}

void TimeAxis::draw_lane(float top) const {
  ImGui::GetWindowDrawList()->AddRectFilled(
      {left, top + 1}, {left + width, top + TimelineTracks::row_height() - 1}, palette::control, scaled(3));
}

void TimelineTracks::draw_ruler(const TimeAxis& axis) {
  ImGui::Dummy({axis.label_width - scaled(8), row_height()});
  ImGui::SameLine();
  ImGui::InvisibleButton("ruler", {axis.width + scaled(8), row_height()});
  if (ImGui::IsItemActive()) {
    const double position = scene_.run().clock().step_at(axis.time_under_cursor());
    if (ImGui::IsItemActivated() || position != playback_.position()) move_playhead(position);
  }
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  // Marks are 1, 2 or 5 times a power of ten apart.
  const double least = axis.seconds * scaled(44) / axis.width;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double pitch = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  const float bottom = ImGui::GetItemRectMax().y;
  const TextStyle small(palette::faint, Font::small);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int mark = 0; mark * pitch <= axis.seconds; ++mark) {
    const float x = std::round(axis.x_of(mark * pitch));
    canvas.AddRectFilled({x, bottom - scaled(10)}, {x + 1, bottom}, palette::control_held);
    canvas.AddText({x + scaled(5), bottom - scaled(18)}, palette::faint, readable(mark * pitch).c_str());
  }
  // A rewind that takes a while shows how far it has come.
  if (!playback_.is_seek_slow()) return;
  const float reached = axis.x_of(scene_.run().clock().seconds_at(scene_.run().playhead()));
  canvas.AddRectFilled({axis.left, bottom - scaled(2)}, {reached, bottom}, palette::accent);
}

void TimelineTracks::draw_take(const TimeAxis& axis) {
  const std::vector<Action>& actions = scene_.run().script().take.actions;
  if (actions.empty()) return;
  ImGui::Dummy({axis.label_width, row_height()});
  widgets::text_in_item("By hand", palette::faint, 0, key_button_width());
  widgets::tooltip("The take: strokes, stamps, buttons and changes of parameters.");
  const float middle = ImGui::GetItemRectMin().y + (row_height() / 2);
  const Clock& clock = scene_.run().clock();
  const auto x_of = [&](const Action& action) {
    return std::round(axis.x_of(clock.seconds_at(static_cast<double>(action.step))));
  };
  for (auto action = actions.begin(); action != actions.end();) {
    const float x = x_of(*action);
    if (x > axis.left + axis.width) break;
    ImGui::GetWindowDrawList()->AddRectFilled({x, middle - scaled(5)}, {x + scaled(2), middle + scaled(5)},
                                              palette::label);
    action = std::ranges::upper_bound(action, actions.end(), x, {}, x_of);
  }
}

void TimelineTracks::draw_row(const Timeline& timeline, const Track& track, const TimeAxis& axis) {
  ImGui::PushID(track.name.c_str());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 high(axis.left + axis.width, corner.y + row_height() - 1);
  draw_key_button(keyframes_, track.name);
  ImGui::Dummy({axis.label_width - key_button_width() - scaled(8), row_height()});
  const bool is_overridden = scene_.run().is_overridden(track.name);
  widgets::text_in_item(
      is_camera_parameter(track.name) ? "Camera" : label_of(scene_.parameters().at(track.name)),
      is_overridden ? palette::caution : palette::label, 0);
  widgets::tooltip(
      is_overridden ? "It has been set by hand, and has left its keys. A new key puts it back." : "",
      track.name);

  axis.draw_lane(corner.y);
  draw_values(timeline, track, scene_.parameters().at(track.name), {axis.left, corner.y + scaled(4)},
              {high.x, high.y - scaled(3)}, axis.seconds);
  // A part of the camera may have keys of its own in a file that was written by hand.
  std::vector<double> drawn;
  for (const Track& part : timeline.tracks) {
    if (part.follows) continue;
    if (&part != &track && !(is_camera_parameter(part.name) && is_camera_parameter(track.name))) continue;
    for (const Keyframe& key : part.keys) {
      if (std::ranges::count(drawn, key.seconds) > 0) continue;
      drawn.push_back(key.seconds);
      ImGui::PushID(static_cast<int>(drawn.size()));
      draw_key(part, key, axis, corner.y + (row_height() / 2));
      ImGui::PopID();
    }
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({1, row_height()});
  ImGui::PopID();
}

// A click selects a key and goes to it. A drag moves the key only on release, since a move may replay the
// run.
void TimelineTracks::draw_key(const Track& track, const Keyframe& key, const TimeAxis& axis, float middle) {
  const float reach = scaled(8);
  ImGui::SetCursorScreenPos({axis.x_of(key.seconds) - reach, middle - reach});
  ImGui::InvisibleButton("key", {2 * reach, 2 * reach});
  if (ImGui::IsItemActivated()) keyframes_.select(SelectedKey{track.name, key.seconds});
  const bool is_held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  const float travel = std::abs(ImGui::GetMousePos().x - ImGui::GetIO().MouseClickedPos[0].x);
  if (is_held && (dragged_to_ || travel >= scaled(3))) dragged_to_ = axis.time_under_cursor();

  const double seconds = is_held ? dragged_to_.value_or(key.seconds) : key.seconds;
  const auto* selected = std::get_if<SelectedKey>(&keyframes_.selection());
  const bool is_chosen =
      selected != nullptr && selected->name == track.name && selected->seconds == key.seconds;
  const ImVec2 place(std::round(axis.x_of(seconds)), middle);
  draw_diamond(place, scaled(8), palette::control, true);
  draw_diamond(place, scaled(6),
               is_chosen                ? palette::text
               : ImGui::IsItemHovered() ? palette::accent_hovered
                                        : palette::accent,
               true);
  widgets::tooltip(
      fmt::format("{}: {}", label_of(scene_.parameters().at(track.name)), readable_value(key.value)),
      fmt::format("{} s, {}", readable(key.seconds), easing_names.at(static_cast<std::size_t>(key.easing))));
  if (!ImGui::IsItemDeactivated()) return;

  if (!std::exchange(dragged_to_, std::nullopt)) {
    move_playhead(scene_.run().clock().step_at(seconds));
  } else if (!std::ranges::binary_search(track.keys, seconds, {}, &Keyframe::seconds)) {
    keyframes_.move(track.name, key.seconds, seconds);
    keyframes_.select(SelectedKey{track.name, seconds});
  }
}

// Moving the playhead shows the film's own view, in place of any that was set by hand.
void TimelineTracks::move_playhead(double position) {
  playback_.seek(position);
  scene_.run().clear_view_overrides();
}

}  // namespace myxo
