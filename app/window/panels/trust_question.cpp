#include <algorithm>

#include "app/window/panels/rules_panel.hpp"
#include "app/window/widgets.hpp"

namespace myxo {

void draw_trust_question(Workbench& bench) {
  Arrival& arrival = bench.editing.arrival();
  const SceneText* rules = arrival.question();
  if (rules == nullptr) return;

  const Scene& scene = *arrival.scene();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = std::max(std::min(scaled(810), window.x - scaled(64)), scaled(200));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(20), scaled(16)});
  const widgets::Card card("trust");
  ImGui::PopStyleVar();
  const float right_edge = ImGui::GetCursorPosX() + width;
  widgets::text("Run these rules?", palette::text, Font::title);
  widgets::paragraph(
      fmt::format(
          "{} brings rules of its own. Rule code is a program, and can do whatever you can do on this "
          "computer. Run it only if you trust where it came from.",
          Path(scene.snapshot.empty() ? scene.name : scene.snapshot).filename().string()),
      palette::label, Font::regular, width);
  ImGui::Dummy({0, scaled(2)});
  widgets::paragraph(rules->file, palette::faint, Font::small, width);

  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::ground);
  ImGui::BeginChild("rules", {width, std::clamp(window.y - scaled(280), scaled(40), scaled(300))}, true);
  // It wraps, so that nothing can lie out of sight to the right.
  widgets::paragraph(rules->text, palette::label, Font::code);
  ImGui::EndChild();
  ImGui::PopStyleColor();

  ImGui::Dummy({0, scaled(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(7)});
  ImGui::SetCursorPosX(right_edge - scaled(90) - scaled(130) - ImGui::GetStyle().ItemSpacing.x);
  const bool declines = widgets::button("Cancel", scaled(90));
  ImGui::SameLine();
  const bool agrees = widgets::button("Trust and run", scaled(130), widgets::Look::primary);
  ImGui::PopStyleVar();
  if (declines) arrival.turn_away();
  if (agrees) arrival.approve();
}

}  // namespace myxo
