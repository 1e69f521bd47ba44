#include "app/window/panels/questions.hpp"

#include <algorithm>

#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

void draw_replace_question(SaveController& saves) {
  const std::optional<SaveRequest>& request = saves.pending();
  if (!request) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(20), scaled(16)});
  const widgets::Card card("replace");
  ImGui::PopStyleVar();
  const float width = scaled(360);
  widgets::text("Replace the file?", palette::text, Font::title);
  widgets::paragraph(request->file.string() + " already exists.", palette::label, Font::regular, width);
  if (const auto replaces = widgets::answer_buttons(width, "Cancel", "Replace", widgets::ButtonStyle::alert))
    saves.answer(*replaces);
}

void draw_trust_question(IncomingScene& incoming) {
  const SceneText* rules = incoming.untrusted_rules();
  if (rules == nullptr) return;

  const Scene& scene = *incoming.scene();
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

  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::background);
  ImGui::BeginChild("rules", {width, std::clamp(window.y - scaled(280), scaled(40), scaled(300))}, true);
  // The text wraps, so that no code can hide beyond the right edge.
  widgets::paragraph(rules->text, palette::label, Font::code);
  ImGui::EndChild();
  ImGui::PopStyleColor();

  ImGui::Dummy({0, scaled(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(7)});
  ImGui::SetCursorPosX(right_edge - scaled(90) - scaled(130) - ImGui::GetStyle().ItemSpacing.x);
  const bool declines = widgets::button("Cancel", scaled(90));
  ImGui::SameLine();
  const bool agrees = widgets::button("Trust and run", scaled(130), widgets::ButtonStyle::primary);
  ImGui::PopStyleVar();
  if (declines) incoming.cancel();
  if (agrees) incoming.approve();
}

}  // namespace myxo
