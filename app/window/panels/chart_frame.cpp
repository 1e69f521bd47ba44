#include "app/window/panels/chart_frame.hpp"

namespace myxo {
namespace {

// These margins surround each chart, and hold its labels and its heading.
constexpr float left_margin = 50;
constexpr float top_margin = 28;
constexpr float bottom_margin = 10;
constexpr float label_height = 14;

}  // namespace

float chart_margins() {
  return scaled(top_margin) + scaled(bottom_margin) + ImGui::GetStyle().ItemSpacing.y;
}

void draw_chart_heading(const std::string& name, const std::string& reading, ImU32 colour, float width) {
  ImGui::Dummy({width, ImGui::GetTextLineHeight()});
  const ImVec2 low = ImGui::GetItemRectMin();
  ImGui::GetWindowDrawList()->AddCircleFilled({low.x + scaled(4), low.y + (ImGui::GetTextLineHeight() / 2)},
                                              scaled(4), colour);
  widgets::text_in_item(name, palette::label, 0, scaled(14));
  widgets::text_in_item(reading, palette::text, 1);
}

Chart begin_chart(ImVec2 size) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float top = corner.y + scaled(top_margin);
  return {{corner.x + scaled(left_margin), top}, {corner.x + size.x, top + size.y}};
}

void end_chart(const Chart& chart, bool with_labels) {
  chart.draw_x_axis(with_labels);
  const float bottom = chart.high.y + scaled(bottom_margin) + (with_labels ? scaled(label_height) : 0);
  ImGui::Dummy({1, bottom - ImGui::GetCursorScreenPos().y});
}

bool is_pointed_at(ImVec2 low, ImVec2 high) {
  return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high);
}

}  // namespace myxo
