#include "app/window/panels/shortcuts_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

// A group goes into the column that its middle row falls in, so none is split.
void draw_shortcuts(std::span<const ShortcutLabel> all, int columns, float width, float gap) {
  std::ptrdiff_t column = 0;
  ImGui::BeginGroup();
  for (auto row = all.begin(); row != all.end(); ++row) {
    if (row == all.begin() || row->group != std::prev(row)->group) {
      const auto middle =
          (row - all.begin()) + (std::ranges::count(all, row->group, &ShortcutLabel::group) / 2);
      if (const auto wanted = middle * columns / std::ssize(all); std::exchange(column, wanted) != wanted) {
        ImGui::EndGroup();
        ImGui::SameLine(0, gap);
        ImGui::BeginGroup();
      }
      ImGui::Dummy({width, scaled(4)});
      widgets::text(row->group, palette::accent, Font::bold);
    }
    widgets::name_and_value(row->action, row->keys, ImGui::GetCursorPosX() + width);
  }
  ImGui::EndGroup();
}

}  // namespace

void draw_shortcuts_sheet(std::span<const ShortcutLabel> shortcuts, Visibility& visible) {
  if (!visible.shortcuts) return;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = scaled(264);
  const float gap = scaled(32);
  const float columns = std::clamp(std::floor((window.x - scaled(40)) / (width + gap)), 1.0F, 3.0F);
  // The sheet scrolls in a short window.
  ImGui::SetNextWindowSizeConstraints({0, 0}, {window.x, window.y - scaled(24)});
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(24), scaled(18)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::card | IM_COL32_BLACK);
  ImGui::Begin("shortcuts", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  const float right_edge = ImGui::GetCursorPosX() + (columns * (width + gap)) - gap;
  widgets::text("Shortcuts", palette::text, Font::title);
  ImGui::SameLine(right_edge - ImGui::GetFrameHeight());
  if (widgets::button(icon::close, 0, widgets::ButtonStyle::quiet)) visible.shortcuts = false;
  draw_shortcuts(shortcuts, static_cast<int>(columns), width, gap);
  ImGui::End();
}

}  // namespace myxo
