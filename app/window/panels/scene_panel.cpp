#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

bool scene_entry(const SceneSummary& scene, bool is_open, float width) {
  const std::string summary = unwrapped(first_sentence(scene.about));
  const float margin = scaled(5);
  float height = ImGui::GetTextLineHeightWithSpacing() + margin;
  {
    const TextStyle small(palette::faint, Font::small);
    height += ImGui::CalcTextSize(summary.c_str(), nullptr, false, width).y + margin;
  }
  const float top = ImGui::GetCursorPosY();
  ImGui::PushID(scene.name.c_str());
  // The highlight reaches half the spacing beyond the text.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(14), ImGui::GetStyle().ItemSpacing.y});
  const bool clicked = ImGui::Selectable("##scene", is_open, 0, {width, height});
  ImGui::PopStyleVar();
  ImGui::PopID();

  ImGui::SetCursorPosY(top + margin);
  widgets::text(scene.title, palette::text, Font::bold);
  {
    const TextStyle small(palette::faint, Font::small);
    ImGui::SameLine(ImGui::GetCursorPosX() + width - widgets::text_width(scene.name));
    widgets::text(scene.name, palette::faint, Font::small);
  }
  widgets::paragraph(summary, palette::label, Font::small, width);
  ImGui::SetCursorPosY(top + height + ImGui::GetStyle().ItemSpacing.y);
  return clicked;
}

}  // namespace

void draw_scene_panel(Lab& lab, const std::vector<SceneSummary>& scenes) {
  const float width = ImGui::GetContentRegionAvail().x;
  bool open = false;
  {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(12), scaled(7)});
    open = widgets::begin_menu(lab.simulation().title(), width);
    ImGui::PopStyleVar();
  }
  if (open) {
    for (const SceneSummary& scene : scenes) {
      if (scene_entry(scene, scene.name == lab.scene_name(), scaled(400))) lab.request_scene(scene.name);
    }
    ImGui::Separator();
    widgets::text("Drop a .toml file on the window to open a scene of your own.", palette::faint,
                  Font::small);
    ImGui::EndCombo();
  }

  const std::string about = unwrapped(lab.simulation().about());
  if (about.empty()) return;
  widgets::paragraph(first_sentence(about), palette::faint, Font::small);
  widgets::tooltip(about);
}

}  // namespace myxo
