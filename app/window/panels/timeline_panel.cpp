// The timeline's frame and its toolbar. The tracks are in timeline_tracks.cpp.

#include "app/window/panels/timeline_panel.hpp"
#include "app/window/imgui_versions.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "base/text.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr float timeline_margin = 10;
constexpr double least_seconds_shown = 10;

// The toolbar of a narrow panel takes two rows.
bool is_narrow_timeline(float width) {
  return width < scaled(545);
}

float toolbar_height(float width) {
  return scaled(is_narrow_timeline(width) ? 61 : 32);
}

}  // namespace

float TimelinePanel::row_height() {
  return scaled(24);
}

// The camera's tracks share one row, which comes first.
std::vector<const Track*> TimelinePanel::rows_of(const Timeline& timeline) {
  std::vector<const Track*> rows;
  const auto* const camera =
      std::ranges::find_if(camera_parameters, [&](auto name) { return timeline.find(name); });
  if (camera != camera_parameters.end()) rows.push_back(timeline.find(*camera));
  for (const Track& track : timeline.tracks) {
    if (!is_camera_parameter(track.name)) rows.push_back(&track);
  }
  return rows;
}

float TimelinePanel::height(Lab& lab, float width) {
  if (!lab.is_directing() || width < scaled(220)) return 0;
  const Script& script = lab.run().script();
  const std::size_t rows = rows_of(script.timeline).size() + (script.take.actions.empty() ? 0 : 1);
  const float fixed = scaled(2 * timeline_margin) + toolbar_height(width) + row_height();
  const float room = std::floor(((0.4F * ImGui::GetIO().DisplaySize.y) - fixed) / row_height());
  return fixed + (row_height() * std::max(2.0F, std::min(static_cast<float>(rows), room)));
}

void TimelinePanel::draw(Lab& lab, ImVec2 corner, float width) {
  const float panel_height = height(lab, width);
  if (panel_height == 0) return;
  label_width_ = std::min(scaled(140), std::round(0.4F * width));
  const widgets::Dock dock("timeline", corner, {width, panel_height}, {scaled(14), scaled(timeline_margin)},
                           palette::panel);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + 1}, palette::line);
  draw_toolbar(lab, is_narrow_timeline(width));
  if (!lab.is_directing()) return;

  // What is drawn may edit the timeline, so it is drawn from a copy.
  const Timeline timeline = lab.run().script().timeline;
  const double playhead = lab.run().clock().seconds_at(lab.moment());
  if (!ImGui::IsAnyItemActive()) {
    seconds_shown_ = 1.05 * std::max({lab.run().length(), timeline.last_key(), playhead,
                                      timeline.length > 0 ? 1 : least_seconds_shown});
  }
  ImGui::SetCursorScreenPos(
      {corner.x + scaled(14), corner.y + scaled(timeline_margin) + toolbar_height(width)});
  const float top = ImGui::GetCursorScreenPos().y;
  const Scale scale{ImGui::GetCursorScreenPos().x + label_width(), width - label_width() - scaled(42),
                    seconds_shown_};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  draw_ruler(lab, scale);
  ImGui::BeginChild("tracks");
  for (const Track* track : rows_of(timeline)) draw_row(lab, timeline, *track, scale);
  draw_take(lab, scale);
  if (timeline.tracks.empty()) {
    ImGui::SetCursorScreenPos({scale.left, ImGui::GetCursorScreenPos().y + scaled(5)});
    widgets::paragraph("Key the camera, or click the diamond beside any parameter. Then move the playhead.",
                       palette::faint, Font::small);
  }

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float bottom = corner.y + panel_height - scaled(timeline_margin);
  const float right = scale.left + scale.width;
  canvas.PushClipRect({scale.left - scaled(8), top}, {right + scaled(8), bottom});
  if (timeline.length > 0)
    canvas.AddRectFilled({scale.x_of(timeline.length), top}, {right, bottom}, IM_COL32(0, 0, 0, 70));
  const float x = std::round(scale.x_of(playhead));
  canvas.AddRectFilled({x - 1, top}, {x + 1, bottom}, palette::caution);
  canvas.AddTriangleFilled({x - scaled(6), top}, {x + scaled(6), top}, {x, top + scaled(8)},
                           palette::caution);
  canvas.PopClipRect();
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

void TimelinePanel::draw_toolbar(Lab& lab, bool is_narrow) {
  const ImVec2 start = ImGui::GetCursorPos();
  const float side = ImGui::GetFrameHeight();
  const float right = start.x + ImGui::GetContentRegionAvail().x - side;
  if (widgets::button(icon::to_start)) lab.replay();
  widgets::tooltip("Play from the start.", "Home");
  ImGui::SameLine();
  ImGui::Dummy({label_width() - side - (2 * ImGui::GetStyle().ItemSpacing.x), side});
  {
    const TextStyle bold(palette::text, Font::bold);
    widgets::text_in_item(fmt::format("{:.2f} s", lab.run().clock().seconds_at(lab.moment())),
                          palette::caution, 0);
  }
  ImGui::SameLine();
  const bool has_room = right - ImGui::GetCursorPosX() >= scaled(212);
  if (widgets::button(has_room ? widgets::labelled(icon::video, "Key the camera") : icon::video,
                      has_room ? scaled(140) : 0))
    put_key(lab, camera_parameters.front());
  widgets::tooltip("Put a key at the playhead, with the camera where it is now.", "K");
  ImGui::SameLine();
  draw_menu(lab, std::min(scaled(60), right - ImGui::GetCursorPosX()));
  if (!is_narrow) ImGui::SameLine();
  // There may be room only for the chosen key or for the length.
  if (chosen_) draw_choice(lab);
  if (!chosen_ || right - ImGui::GetCursorPosX() > scaled(130)) draw_length(lab);
  ImGui::SetCursorPos({right, start.y});
  if (widgets::button(icon::close, 0, widgets::Look::quiet)) lab.set_directing(false);
  widgets::tooltip("Close the timeline. Its keys stay.", "Ctrl T");
}

void TimelinePanel::draw_menu(Lab& lab, float width) {
  ImGui::PushID("parameters");
  if (widgets::begin_menu("Key", width)) {
    std::string wanted;
    for (const Parameter& parameter : lab.parameters().all()) {
      if (parameter.effect == Effect::restart || is_camera_parameter(parameter.name)) continue;
      if (lab.parameters().matters(parameter) && ImGui::Selectable(label_of(parameter).c_str()))
        wanted = parameter.name;
    }
    ImGui::EndCombo();
    if (!wanted.empty()) put_key(lab, wanted);
  }
  ImGui::PopID();
}

void TimelinePanel::draw_choice(Lab& lab) {
  const Track* track = lab.run().script().timeline.find(chosen_->name);
  const std::size_t next = track != nullptr ? track->next_after(chosen_->seconds) : 0;
  if (next == 0 || track->keys[next - 1].seconds != chosen_->seconds) return chosen_.reset();

  const auto easing = static_cast<std::size_t>(track->keys[next - 1].easing);
  ImGui::PushID("easing");
  if (widgets::begin_menu(easing_names.at(easing), scaled(96))) {
    for (std::size_t i = 0; i < easing_names.size(); ++i) {
      if (ImGui::Selectable(easing_names.at(i), i == easing))
        ease_key(lab, chosen_->name, chosen_->seconds, static_cast<Easing>(i));
    }
    ImGui::EndCombo();
  } else {
    widgets::tooltip("How the value comes to the chosen key from the one before.");
  }
  ImGui::PopID();
  ImGui::SameLine();
  const bool is_pressed = !ImGui::GetIO().WantTextInput && imgui::is_key_pressed(ImGuiKey_Delete);
  if (widgets::button(icon::remove) || is_pressed) remove_key(lab, chosen_->name, chosen_->seconds);
  widgets::tooltip("Remove the chosen key.", "Delete");
  ImGui::SameLine();
}

void TimelinePanel::draw_length(Lab& lab) {
  if (lab.run().script().timeline.empty()) return;
  const Parameter length{"the length", lab.run().length()};
  ImGui::AlignTextToFramePadding();
  widgets::text("Length", palette::label);
  ImGui::SameLine();
  ImGui::PushID("length");
  const ParameterEditor::Edit edit = editor_.control(length, scaled(56));
  ImGui::PopID();
  widgets::tooltip("How long the film is, in seconds.");
  ImGui::SameLine();
  if (!edit) return;
  lab.messages().attempt([&] {
    Parameters table;
    table.add({length.name, 1.0, 0.01, Timeline::longest});
    table.set_from_text(length.name, *edit);
    Timeline timeline = lab.run().script().timeline;
    timeline.length = table.get<double>(length.name);
    lab.set_timeline(timeline);
  });
}

void draw_diamond(ImVec2 middle, float radius, ImU32 colour, bool is_filled) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (is_filled) return canvas.AddNgonFilled(middle, radius, colour, 4);
  canvas.AddNgon(middle, radius, colour, 4, scaled(1));
}

float key_button_width() {
  return scaled(18);
}

void draw_key_button(Lab& lab, const std::string& name) {
  const Keying keying = keying_of(lab, name);
  const ImVec2 size(key_button_width(), ImGui::GetFrameHeight());
  if (keying == Keying::impossible) {
    ImGui::Dummy(size);
  } else {
    if (ImGui::InvisibleButton(("key " + name).c_str(), size)) toggle_key(lab, name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImU32 colour = keying != Keying::none ? palette::accent : palette::faint;
    draw_diamond({low.x + scaled(6), low.y + (size.y / 2)}, scaled(5),
                 ImGui::IsItemHovered() ? palette::text : colour, keying == Keying::here);
    widgets::tooltip(keying == Keying::here ? "Remove the key at the playhead."
                                            : "Put a key at the playhead.");
  }
  ImGui::SameLine(0, 0);
}

}  // namespace myxo
