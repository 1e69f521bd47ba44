#include "app/window/panels/brush_panel.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/panels/scene_colours.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr float tool_label_inset = 28;

float tool_width(int tools_in_a_row) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor(((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(tools_in_a_row)) - gap);
}

const char* icon_of(const Tool& tool) {
  if (tool.kind == Tool::Kind::move) return icon::move;
  if (tool.kind == Tool::Kind::stamp) return icon::stamp;
  return tool.kind == Tool::Kind::eraser ? icon::eraser : icon::brush;
}

std::string help_for(const Tool& tool) {
  if (tool.kind == Tool::Kind::move) {
    return "Drag to pan, or click an agent to see its state. With any tool, the right or middle button pans "
           "and the wheel zooms.";
  }
  if (tool.kind == Tool::Kind::eraser) return "Drag to erase everything under the ring.";
  if (tool.kind == Tool::Kind::stamp) return "Click to put the stamp into the world. Esc leaves it.";
  return fmt::format("Drag to draw {0}. Hold Shift to erase {0} alone.", tool.name);
}

bool tool_button(const char* icon, const std::string& name, float width, bool chosen = false,
                 std::optional<Colour> colour = std::nullopt) {
  ImGui::PushID(icon);
  ImGui::PushID(name.c_str());
  const bool clicked =
      widgets::button("", width, chosen ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal);
  ImGui::PopID();
  ImGui::PopID();
  const ImU32 plain = chosen ? palette::accent_hovered : palette::label;
  widgets::text_in_item(icon, colour ? widgets::packed(*colour) : plain, 0, scaled(8));
  widgets::text_in_item(as_label(name), chosen ? palette::accent_hovered : palette::text, 0,
                        scaled(tool_label_inset));
  return clicked;
}

void draw_tool(ToolController& tools, const Tool& tool, std::optional<Colour> colour, float width) {
  if (tool_button(icon_of(tool), tool.name, width, tool == tools.chosen(), colour)) tools.choose(tool);
  widgets::tooltip(help_for(tool), tool.digit ? fmt::format("Key {}", *tool.digit) : "");
}

void draw_stamp_settings(StampTool& stamp, float width) {
  if (tool_button(icon::turn, "turn", width)) stamp.turn();
  widgets::tooltip("Turn the stamp a quarter clockwise.", "T");
  ImGui::SameLine();
  if (tool_button(icon::flip, "flip", width)) stamp.flip();
  widgets::tooltip("Mirror the stamp from left to right.", "X");
}

}  // namespace

void BrushPanel::draw() {
  if (tools_.tools().size() == 1 || !widgets::section(icon::brush, "Brushes", true)) return;
  // Three tools share a row, unless that would cut a name short.
  const bool are_short = std::ranges::all_of(tools_.tools(), [](const Tool& tool) {
    return scaled(tool_label_inset) + widgets::text_width(as_label(tool.name)) < tool_width(3);
  });
  const int tools_in_a_row = are_short ? 3 : 2;
  const float width = tool_width(tools_in_a_row);
  int drawn = 0;
  const auto next_place = [&] {
    if (drawn++ % tools_in_a_row != 0) ImGui::SameLine();
  };
  for (const Tool& tool : tools_.tools()) {
    if (tool.kind == Tool::Kind::stamp) continue;
    next_place();
    draw_tool(tools_, tool, colour_of(scene_.parameters(), tool.name), width);
  }
  if (scene_.simulation().clipboard() != nullptr) {
    next_place();
    if (tool_button(icon::copy, "copy", width)) clipboard_.copy();
    widgets::tooltip("Copy the whole pattern as text.", "Ctrl C");
    next_place();
    if (tool_button(icon::paste, "paste", width)) clipboard_.paste();
    widgets::tooltip("Make a stamp of the pattern in the clipboard.", "Ctrl V");
  }
  if (tools_.tools().back().kind == Tool::Kind::stamp) {
    next_place();
    draw_tool(tools_, tools_.tools().back(), std::nullopt, width);
  }
  if (tools_.chosen().kind == Tool::Kind::stamp) {
    draw_stamp_settings(tools_.stamp(), width);
    return;
  }

  Parameters& settings = tools_.settings();
  for (const Parameter& setting : settings.all()) {
    rows_.skip_key_button();
    if (const ParameterEdit edit = rows_.controls().row(setting, label_of(setting), {})) {
      scene_.messages().attempt([&] { settings.set_from_text(setting.name, *edit); });
    }
  }
}

}  // namespace myxo
