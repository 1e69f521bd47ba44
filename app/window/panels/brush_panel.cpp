#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

constexpr int tools_in_a_row = 3;

const char* icon_of(const Tool& tool) {
  if (tool.kind == Tool::Kind::move) return icon::move;
  return tool.kind == Tool::Kind::eraser ? icon::eraser : icon::brush;
}

std::string help_for(const Tool& tool) {
  if (tool.kind == Tool::Kind::move) {
    return "Drag to pan. With any tool, the right or middle button pans and the wheel zooms.";
  }
  if (tool.kind == Tool::Kind::eraser) return "Drag to erase everything under the ring.";
  return fmt::format("Drag to draw {0}. Hold Shift to erase {0} alone.", tool.name);
}

void draw_tool(Toolbox& toolbox, const Tool& tool, std::optional<Colour> colour, float width) {
  const bool chosen = tool == toolbox.chosen();
  ImGui::PushID(&tool);
  if (widgets::button("", width, chosen ? widgets::Look::chosen : widgets::Look::normal))
    toolbox.choose(tool);
  ImGui::PopID();
  const ImU32 plain = chosen ? palette::accent_hovered : palette::label;
  widgets::text_in_item(icon_of(tool), colour ? widgets::packed(*colour) : plain, 0, scaled(8));
  widgets::text_in_item(as_label(tool.name), chosen ? palette::accent_hovered : palette::text, 0, scaled(28));
  widgets::tooltip(help_for(tool), tool.digit ? fmt::format("Key {}", *tool.digit) : "");
}

}  // namespace

void draw_brush_panel(Workbench& bench, ParameterEditor& editor) {
  if (!widgets::section(icon::brush, "Brushes", true)) return;
  Toolbox& toolbox = bench.toolbox;
  const float gaps = (tools_in_a_row - 1) * ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x - gaps) / tools_in_a_row);
  int drawn = 0;
  for (const Tool& tool : toolbox.tools()) {
    if (drawn++ % tools_in_a_row != 0) ImGui::SameLine();
    draw_tool(toolbox, tool, colour_of(bench.lab.parameters(), tool.name), width);
  }

  Parameters& settings = toolbox.settings();
  for (const Parameter& setting : settings.all()) {
    if (const ParameterEditor::Edit edit = editor.row(setting, {})) {
      bench.messages.attempt([&] { settings.set_from_text(setting.name, *edit); });
    }
  }
}

}  // namespace myxo
