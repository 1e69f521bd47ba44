#include "app/window/panels/scene_panel.hpp"

#include <algorithm>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

std::vector<std::string> ScenePanel::kinds_of(const std::vector<SceneSummary>& scenes) {
  std::vector<std::string> kinds;
  for (const SceneSummary& scene : scenes) {
    if (std::ranges::count(kinds, scene.kind) == 0) kinds.push_back(scene.kind);
  }
  return kinds;
}

void ScenePanel::draw() {
  const Simulation& simulation = scene_.simulation();
  const float button_width = scaled(32);
  const float width =
      ImGui::GetContentRegionAvail().x - (2 * (button_width + ImGui::GetStyle().ItemSpacing.x));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(12), scaled(7)});
  const float room_below =
      static_cast<float>(viewport_.area().high.y) - ImGui::GetCursorScreenPos().y - ImGui::GetFrameHeight();
  if (widgets::begin_menu(simulation.title(), width)) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(5)});
    draw_menu(room_below);
    ImGui::PopStyleVar();
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  file_menus_.draw(button_width);
  ImGui::PopStyleVar();

  const std::string about = unwrapped(simulation.about());
  if (about.empty()) return;
  widgets::paragraph(first_sentence(about), palette::faint, Font::small);
  widgets::tooltip(about);
}

void ScenePanel::draw_menu(float height) {
  const auto open = std::ranges::find(scenes_, scene_.name(), &SceneSummary::name);
  if (ImGui::IsWindowAppearing() && open != scenes_.end()) {
    kind_ = static_cast<std::size_t>(std::ranges::find(kinds_, open->kind) - kinds_.begin());
  }
  const float width = Gallery::width_within(ImGui::GetIO().DisplaySize.x - scaled(48));
  if (const auto clicked = widgets::segments(kinds_, kind_, width)) kind_ = *clicked;

  // The gallery scrolls by itself, so that the kinds above it and the buttons below stay in a short window.
  const float room = height - (2 * ImGui::GetFrameHeightWithSpacing()) - scaled(32);
  const SceneSummary* chosen =
      gallery_.draw(scenes_, kinds_.at(kind_), scene_.name(), {width, std::max(room, scaled(60))});
  if (chosen != nullptr) loader_.request({.name = chosen->name});
  bool done = chosen != nullptr;

  const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (widgets::button(widgets::labelled(icon::folder, "Open a file\u2026"), half)) {
    opener_.ask_for_file();
    done = true;
  }
  widgets::tooltip("Open a scene, a pattern or a P system.", "Ctrl O");
  ImGui::SameLine();
  if (widgets::button(widgets::labelled(icon::paste, "Open the clipboard"), half)) {
    opener_.open_clipboard();
    done = true;
  }
  widgets::tooltip("Open the pattern that you have copied as a world of its own.", "Ctrl Shift V");
  if (done) ImGui::CloseCurrentPopup();
}

}  // namespace myxo
