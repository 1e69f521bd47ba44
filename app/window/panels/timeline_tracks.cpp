// The timeline's ruler, its tracks and their keys.

#include <algorithm>
#include <cmath>

#include "app/window/panels/timeline_panel.hpp"
#include "app/window/slider_scale.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

bool is_number(const Value& value) {
  return std::holds_alternative<double>(value) || std::holds_alternative<std::int64_t>(value);
}

// The playhead shows the film, so whatever was moved by hand goes back to its place.
void move_playhead(Lab& lab, double moment) {
  lab.go_to(moment);
  lab.run().clear_view_overrides();
}

// A number's values are a curve between the track's least and most, and a colour's are a band.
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
    const float share = static_cast<float>(piece) / static_cast<float>(pieces);
    const float x = std::lerp(low.x, high.x, share);
    const Value value = timeline.value_at(parameter, seconds * share);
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

// It snaps to tenths of a second, or with Shift to hundredths.
double TimelinePanel::Scale::time_under_cursor() const {
  const double parts = ImGui::GetIO().KeyShift ? 100 : 10;
  const double share = std::clamp((ImGui::GetMousePos().x - left) / width, 0.0F, 1.0F);
  return std::round(std::min(share * seconds, Timeline::longest) * parts) / parts;
}

void TimelinePanel::draw_ruler(Lab& lab, const Scale& scale) const {
  ImGui::Dummy({label_width() - scaled(8), row_height()});
  ImGui::SameLine();
  ImGui::InvisibleButton("ruler", {scale.width + scaled(8), row_height()});
  if (ImGui::IsItemActive()) {
    const double moment = lab.run().clock().step_at(scale.time_under_cursor());
    if (ImGui::IsItemActivated() || moment != lab.moment()) move_playhead(lab, moment);
  }
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  // Marks are 1, 2 or 5 times a power of ten apart.
  const double least = scale.seconds * scaled(44) / scale.width;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double pitch = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  const float bottom = ImGui::GetItemRectMax().y;
  const TextStyle small(palette::faint, Font::small);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int mark = 0; mark * pitch <= scale.seconds; ++mark) {
    const float x = std::round(scale.x_of(mark * pitch));
    canvas.AddRectFilled({x, bottom - scaled(10)}, {x + 1, bottom}, palette::control_held);
    canvas.AddText({x + scaled(5), bottom - scaled(18)}, palette::faint, readable(mark * pitch).c_str());
  }
  // A rewind that takes a while shows how far it has come.
  if (!lab.is_delayed()) return;
  const float reached = scale.x_of(lab.run().clock().seconds_at(lab.run().playhead()));
  canvas.AddRectFilled({scale.left, bottom - scaled(2)}, {reached, bottom}, palette::accent);
}

void TimelinePanel::draw_take(Lab& lab, const Scale& scale) const {
  const std::vector<Action>& actions = lab.run().script().take.actions;
  if (actions.empty()) return;
  ImGui::Dummy({label_width(), row_height()});
  widgets::text_in_item("By hand", palette::faint, 0, key_button_width());
  widgets::tooltip("The take: strokes, stamps, buttons and changes of parameters.");
  const float middle = ImGui::GetItemRectMin().y + (row_height() / 2);
  const Clock& clock = lab.run().clock();
  const auto x_of = [&](const Action& action) {
    return std::round(scale.x_of(clock.seconds_at(static_cast<double>(action.step))));
  };
  for (auto action = actions.begin(); action != actions.end();) {
    const float x = x_of(*action);
    if (x > scale.left + scale.width) break;
    ImGui::GetWindowDrawList()->AddRectFilled({x, middle - scaled(5)}, {x + scaled(2), middle + scaled(5)},
                                              palette::label);
    action = std::ranges::upper_bound(action, actions.end(), x, {}, x_of);
  }
}

void TimelinePanel::draw_row(Lab& lab, const Timeline& timeline, const Track& track, const Scale& scale) {
  ImGui::PushID(track.name.c_str());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 high(scale.left + scale.width, corner.y + row_height() - 1);
  draw_key_button(lab, track.name);
  ImGui::Dummy({label_width() - key_button_width() - scaled(8), row_height()});
  const bool is_overridden = lab.run().is_overridden(track.name);
  widgets::text_in_item(
      is_camera_parameter(track.name) ? "Camera" : label_of(lab.parameters().at(track.name)),
      is_overridden ? palette::caution : palette::label, 0);
  widgets::tooltip(
      is_overridden ? "It has been set by hand, and has left its keys. A new key puts it back." : "",
      track.name);

  ImGui::GetWindowDrawList()->AddRectFilled({scale.left, corner.y + 1}, high, palette::control, scaled(3));
  draw_values(timeline, track, lab.parameters().at(track.name), {scale.left, corner.y + scaled(4)},
              {high.x, high.y - scaled(3)}, scale.seconds);
  // A part of the camera may have keys of its own in a file that was written by hand.
  std::vector<double> drawn;
  for (const Track& part : timeline.tracks) {
    if (&part != &track && !(is_camera_parameter(part.name) && is_camera_parameter(track.name))) continue;
    for (const Keyframe& key : part.keys) {
      if (std::ranges::count(drawn, key.seconds) > 0) continue;
      drawn.push_back(key.seconds);
      ImGui::PushID(static_cast<int>(drawn.size()));
      draw_key(lab, part, key, scale, corner.y + (row_height() / 2));
      ImGui::PopID();
    }
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({1, row_height()});
  ImGui::PopID();
}

// A click chooses a key and goes to it. A drag moves it when it is let go, since that may replay the run.
void TimelinePanel::draw_key(Lab& lab, const Track& track, const Keyframe& key, const Scale& scale,
                             float middle) {
  const float reach = scaled(8);
  ImGui::SetCursorScreenPos({scale.x_of(key.seconds) - reach, middle - reach});
  ImGui::InvisibleButton("key", {2 * reach, 2 * reach});
  if (ImGui::IsItemActivated()) chosen_ = {track.name, key.seconds};
  const bool is_held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  const float travel = std::abs(ImGui::GetMousePos().x - ImGui::GetIO().MouseClickedPos[0].x);
  if (is_held && (dragged_to_ || travel >= scaled(3))) dragged_to_ = scale.time_under_cursor();

  const double seconds = is_held ? dragged_to_.value_or(key.seconds) : key.seconds;
  const bool is_chosen = chosen_ && chosen_->name == track.name && chosen_->seconds == key.seconds;
  const ImVec2 place(std::round(scale.x_of(seconds)), middle);
  draw_diamond(place, scaled(8), palette::control, true);
  draw_diamond(place, scaled(6),
               is_chosen                ? palette::text
               : ImGui::IsItemHovered() ? palette::accent_hovered
                                        : palette::accent,
               true);
  widgets::tooltip(
      fmt::format("{}: {}", label_of(lab.parameters().at(track.name)), readable_value(key.value)),
      fmt::format("{} s, {}", readable(key.seconds), easing_names.at(static_cast<std::size_t>(key.easing))));
  if (!ImGui::IsItemDeactivated()) return;

  if (!std::exchange(dragged_to_, std::nullopt)) {
    move_playhead(lab, lab.run().clock().step_at(seconds));
  } else if (!std::ranges::binary_search(track.keys, seconds, {}, &Keyframe::seconds)) {
    move_key(lab, track.name, key.seconds, seconds);
    chosen_ = {track.name, seconds};
  }
}

}  // namespace myxo
