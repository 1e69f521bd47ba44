#include <algorithm>

#include "app/window/exchange.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {

ScenePanel::ScenePanel() : scenes_(built_in_scenes()) {
  for (const SceneSummary& scene : scenes_) {
    if (std::ranges::count(kinds_, scene.kind) == 0) kinds_.push_back(scene.kind);
  }
}

void ScenePanel::draw(Workbench& bench) {
  const Simulation& simulation = bench.lab.simulation();
  const float button_width = scaled(32);
  const float width =
      ImGui::GetContentRegionAvail().x - (2 * (button_width + ImGui::GetStyle().ItemSpacing.x));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(12), scaled(7)});
  const float room_below = static_cast<float>(bench.viewport.area().high.y) - ImGui::GetCursorScreenPos().y -
                           ImGui::GetFrameHeight();
  if (widgets::begin_menu(simulation.title(), width)) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(5)});
    draw_menu(bench, room_below);
    ImGui::PopStyleVar();
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  file_menus_.draw(bench, button_width);
  ImGui::PopStyleVar();

  const std::string about = unwrapped(simulation.about());
  if (about.empty()) return;
  widgets::paragraph(first_sentence(about), palette::faint, Font::small);
  widgets::tooltip(about);
}

void ScenePanel::draw_menu(Workbench& bench, float height) {
  const auto open = std::ranges::find(scenes_, bench.lab.scene_name(), &SceneSummary::name);
  if (ImGui::IsWindowAppearing() && open != scenes_.end()) {
    kind_ = static_cast<std::size_t>(std::ranges::find(kinds_, open->kind) - kinds_.begin());
  }
  const float width = Gallery::width_within(ImGui::GetIO().DisplaySize.x - scaled(48));
  if (const auto clicked = widgets::segments(kinds_, kind_, width)) kind_ = *clicked;

  // The gallery scrolls by itself, so that the kinds above it and the buttons below stay in a short window.
  const float room = height - (2 * ImGui::GetFrameHeightWithSpacing()) - scaled(32);
  const SceneSummary* chosen =
      gallery_.draw(scenes_, kinds_.at(kind_), bench.lab.scene_name(), {width, std::max(room, scaled(60))});
  if (chosen != nullptr) bench.lab.request_scene({.name = chosen->name});
  bool done = chosen != nullptr;

  const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (widgets::button(widgets::labelled(icon::folder, "Open a file\u2026"), half)) {
    ask_for_file(bench);
    done = true;
  }
  widgets::tooltip("Open a scene, a pattern or a P system.", "Ctrl O");
  ImGui::SameLine();
  if (widgets::button(widgets::labelled(icon::paste, "Open the clipboard"), half)) {
    open_clipboard(bench);
    done = true;
  }
  widgets::tooltip("Open the pattern that you have copied as a world of its own.", "Ctrl Shift V");
  if (done) ImGui::CloseCurrentPopup();
}

}  // namespace myxo
