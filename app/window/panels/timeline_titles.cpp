#include "app/window/panels/timeline_titles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "render/title_layout.hpp"

namespace myxo {
namespace {

// Gives each title the first row in which it overlaps no other.
std::vector<std::size_t> title_rows(const std::vector<Title>& titles) {
  std::vector<std::size_t> order(titles.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return titles[index].start; });
  std::vector<std::size_t> rows(titles.size());
  std::vector<double> ends;
  for (const std::size_t index : order) {
    rows[index] =
        std::ranges::find_if(ends, [&](double end) { return end <= titles[index].start; }) - ends.begin();
    ends.resize(std::max(ends.size(), rows[index] + 1));
    ends[rows[index]] = titles[index].end;
  }
  return rows;
}

bool is_selected_title(const KeyframeEditor& keyframes, std::size_t index) {
  const auto* selected = std::get_if<SelectedTitle>(&keyframes.selection());
  return selected != nullptr && selected->index == index;
}

// A title is drawn to the middle of the frame when it comes close.
double share_of_frame(double pixel, double side) {
  const bool is_central = std::abs(pixel - (side / 2)) < scaled(6);
  return is_central ? 0.5 : std::round(std::clamp(pixel / side, 0.0, 1.0) * 1000) / 1000;
}

}  // namespace

std::size_t TimelineTitles::row_count(const Timeline& timeline) {
  return timeline.titles.empty() ? 0 : std::ranges::max(title_rows(timeline.titles)) + 1;
}

void TimelineTitles::draw_rows(const Timeline& timeline, const TimeAxis& axis) {
  if (timeline.titles.empty()) return;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = TimelineTracks::row_height();
  ImGui::Dummy({axis.label_width, height});
  widgets::text_in_item(icon::title, palette::faint, 0);
  widgets::text_in_item("Titles", palette::label, 0, key_button_width());
  const auto top_of = [&](std::size_t row) { return corner.y + (height * static_cast<float>(row)); };
  const std::size_t count = row_count(timeline);
  for (std::size_t row = 0; row < count; ++row) axis.draw_lane(top_of(row));
  const std::vector<std::size_t> rows = title_rows(timeline.titles);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    draw_bar(timeline.titles[index], index, axis, top_of(rows[index]));
    ImGui::PopID();
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({1, top_of(count) - corner.y});
}

std::optional<ImVec2> TimelineTitles::drag_distance() {
  if (ImGui::IsItemActivated()) is_dragged_ = false;
  if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return std::nullopt;
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 distance(io.MousePos.x - io.MouseClickedPos[0].x, io.MousePos.y - io.MouseClickedPos[0].y);
  is_dragged_ = is_dragged_ || std::hypot(distance.x, distance.y) >= scaled(3);
  return is_dragged_ && ImGui::IsMousePosValid() ? std::optional(distance) : std::nullopt;
}

void TimelineTitles::draw_bar(const Title& title, std::size_t index, const TimeAxis& axis, float top) {
  const float left = axis.x_of(title.start);
  const float width = std::max(axis.x_of(title.end) - left, scaled(8));
  ImGui::SetCursorScreenPos({left, top});
  ImGui::InvisibleButton("title", {width, TimelineTracks::row_height()});
  const float reach = std::min(scaled(8), width / 3);
  const float along = ImGui::GetMousePos().x - left;
  const Grip pointed = along < reach ? Grip::start : along > width - reach ? Grip::end : Grip::middle;
  if (ImGui::IsItemActivated()) grip_ = pointed;
  if (ImGui::IsItemHovered() && pointed != Grip::middle) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  Title moved = title;
  if (const std::optional<ImVec2> distance = drag_distance()) {
    const double shift = axis.seconds * distance->x / axis.width;
    const double duration = title.end - title.start;
    if (grip_ == Grip::end) {
      moved.end = std::min(std::max(TimeAxis::snapped(title.end + shift), title.start + Title::shortest),
                           Timeline::longest);
    } else {
      const double latest = grip_ == Grip::start ? title.end - Title::shortest : Timeline::longest - duration;
      moved.start = std::max(std::min(TimeAxis::snapped(title.start + shift), latest), 0.0);
      if (grip_ == Grip::middle) moved.end = moved.start + duration;
    }
    for (double* time : {&moved.start, &moved.end}) *time = std::round(*time * 1e6) / 1e6;
  }

  const bool is_chosen = is_selected_title(keyframes_, index) || ImGui::IsItemActive();
  const ImVec2 low(std::round(axis.x_of(moved.start)), top + scaled(2));
  const ImVec2 high(std::max(std::round(axis.x_of(moved.end)), low.x + scaled(8)),
                    top + TimelineTracks::row_height() - scaled(2));
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(
      low, high, (palette::note & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, ImGui::IsItemHovered() ? 110 : 80),
      scaled(4));
  canvas.AddRect(low, high, is_chosen ? palette::text : palette::note, scaled(4));
  {
    const TextStyle small(palette::text, Font::small);
    const ImVec4 clip(low.x, low.y, high.x - scaled(4), high.y);
    canvas.AddText(nullptr, 0, {low.x + scaled(7), std::floor((low.y + high.y - ImGui::GetFontSize()) / 2)},
                   palette::text, title.text.c_str(), nullptr, 0, &clip);
  }
  widgets::tooltip("Drag the title to move it, or one of its ends to change its length.",
                   fmt::format("{} to {} s", readable(title.start), readable(title.end)));
  if (ImGui::IsItemDeactivated() && keyframes_.set_title(index, moved)) keyframes_.show_title(index);
}

void TimelineTitles::draw_boxes() {
  // A drag may edit the timeline, so the boxes are drawn from a copy.
  const Timeline timeline = keyframes_.timeline();
  for (std::size_t index = 0; index < timeline.titles.size(); ++index) {
    if (timeline.opacity_of(timeline.titles[index], viewport_.seconds_shown()) > 0)
      draw_box(timeline.titles[index], index);
  }
}

void TimelineTitles::draw_box(const Title& title, std::size_t index) {
  const Rectangle& frame = viewport_.picture();
  const glm::ivec2 pixels(glm::max(frame.size(), 1.0));
  const auto box_of = [&](const Title& placed) {
    const TitleLayout layout = lay_out(placed, {pixels.x, pixels.y});
    const glm::vec2 low = glm::round(glm::vec2(frame.low) + layout.low - scaled(4));
    const glm::vec2 high = glm::round(glm::vec2(frame.low) + layout.high + scaled(4));
    return std::pair{ImVec2(low.x, low.y), ImVec2(high.x, high.y)};
  };
  const auto [low, high] = box_of(title);
  const ImVec2 size(high.x - low.x, high.y - low.y);
  // The box is a window, so that it takes the mouse from the brushes. It must leave the keyboard where it is.
  ImGui::SetNextWindowPos(low);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(fmt::format("title {}", index).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::SetCursorScreenPos(low);
  ImGui::PushClipRect(low, high, false);
  ImGui::InvisibleButton("box", size);
  if (ImGui::IsItemActivated()) keyframes_.select(SelectedTitle{index});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

  Title moved = title;
  if (const std::optional<ImVec2> distance = drag_distance()) {
    moved.x = share_of_frame(((low.x + high.x) / 2) + distance->x - frame.low.x, frame.size().x);
    moved.y = share_of_frame(((low.y + high.y) / 2) + distance->y - frame.low.y, frame.size().y);
    viewport_.show_draft(index, moved);
  }
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    const auto [from, to] = box_of(moved);
    ImGui::GetBackgroundDrawList()->AddRect(from, to, palette::note, scaled(4));
  }
  if (ImGui::IsItemDeactivated()) keyframes_.set_title(index, moved);
  ImGui::PopClipRect();
  ImGui::End();
}

}  // namespace myxo
