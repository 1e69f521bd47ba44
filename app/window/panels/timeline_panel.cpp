#include "app/window/panels/timeline_panel.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr float timeline_margin = 10;
constexpr double least_seconds_shown = 10;

// The toolbar of a narrow panel takes two rows.
bool is_narrow_timeline(float width) {
  return width < scaled(605);
}

float toolbar_height(float width) {
  return scaled(is_narrow_timeline(width) ? 61 : 32);
}

// The row stays while nothing is selected, so that a click on a title does not move the picture.
float details_height(const Timeline& timeline) {
  return timeline.music || !timeline.titles.empty() || timeline.has_followers() ? scaled(30) : 0;
}

}  // namespace

float TimelinePanel::height(float width) const {
  if (!scene_.is_timeline_open() || width < scaled(220)) return 0;
  const Script& script = scene_.run().script();
  const std::size_t rows = TimelineTracks::rows_of(script.timeline).size() +
                           TimelineTitles::row_count(script.timeline) +
                           TimelineMusic::row_count(script.timeline) + (script.take.actions.empty() ? 0 : 1);
  const float fixed = scaled(2 * timeline_margin) + toolbar_height(width) + details_height(script.timeline) +
                      TimelineTracks::row_height();
  const float room =
      std::floor(((0.4F * ImGui::GetIO().DisplaySize.y) - fixed) / TimelineTracks::row_height());
  return fixed + (TimelineTracks::row_height() * std::max(2.0F, std::min(static_cast<float>(rows), room)));
}

void TimelinePanel::draw(ImVec2 corner, float width) {
  const float panel_height = height(width);
  if (panel_height == 0) return;
  draw_dock(corner, {width, panel_height});
  titles_.draw_boxes();
}

void TimelinePanel::draw_dock(ImVec2 corner, ImVec2 size) {
  const float width = size.x;
  const float label_width = std::min(scaled(140), std::round(0.4F * width));
  const widgets::Dock dock("timeline", corner, size, {scaled(14), scaled(timeline_margin)}, palette::panel);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + 1}, palette::line);
  toolbar_.draw(is_narrow_timeline(width), label_width);
  if (!scene_.is_timeline_open()) return;
  const ImVec2 below_toolbar(corner.x + scaled(14),
                             corner.y + scaled(timeline_margin) + toolbar_height(width));
  const float details = details_height(keyframes_.timeline());
  ImGui::SetCursorScreenPos(below_toolbar);
  if (details > 0) details_.draw(width - scaled(28));

  // The widgets may edit the timeline, so they are drawn from a copy.
  const Timeline timeline = scene_.run().script().timeline;
  const double playhead = scene_.run().clock().seconds_at(playback_.position());
  if (!ImGui::IsAnyItemActive()) {
    seconds_shown_ = 1.05 * std::max({scene_.run().length(), timeline.last_key(), playhead,
                                      timeline.length > 0 ? 1 : least_seconds_shown});
  }
  ImGui::SetCursorScreenPos({below_toolbar.x, below_toolbar.y + details});
  const float top = ImGui::GetCursorScreenPos().y;
  const TimeAxis axis{ImGui::GetCursorScreenPos().x + label_width, width - label_width - scaled(42),
                      seconds_shown_, label_width};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  tracks_.draw_ruler(axis);
  ImGui::BeginChild("tracks");
  titles_.draw_rows(timeline, axis);
  music_.draw_rows(timeline, axis);
  for (const Track* track : TimelineTracks::rows_of(timeline)) tracks_.draw_row(timeline, *track, axis);
  tracks_.draw_take(axis);
  if (!timeline.has_content()) {
    ImGui::SetCursorScreenPos({axis.left + scaled(6), ImGui::GetCursorScreenPos().y + scaled(5)});
    widgets::paragraph("Key the camera, or click the diamond beside any parameter. Drop music here.",
                       palette::faint, Font::small);
  }

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float bottom = corner.y + size.y - scaled(timeline_margin);
  const float right = axis.left + axis.width;
  canvas.PushClipRect({axis.left - scaled(8), top}, {right + scaled(8), bottom});
  if (timeline.length > 0)
    canvas.AddRectFilled({axis.x_of(timeline.length), top}, {right, bottom}, IM_COL32(0, 0, 0, 70));
  const float x = std::round(axis.x_of(playhead));
  canvas.AddRectFilled({x - 1, top}, {x + 1, bottom}, palette::caution);
  canvas.AddTriangleFilled({x - scaled(6), top}, {x + scaled(6), top}, {x, top + scaled(8)},
                           palette::caution);
  canvas.PopClipRect();
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace myxo
