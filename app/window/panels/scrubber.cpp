#include "app/window/panels/scrubber.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "studio/script/script.hpp"

namespace myxo {

void draw_scrubber(OpenScene& scene, Playback& playback, ImVec2 corner, float width) {
  const Run& run = scene.run();
  const auto first = static_cast<double>(run.earliest_step());
  const double last =
      std::max(static_cast<double>(run.script().take.last_step), std::floor(playback.position()));
  if (last <= first || width < 1) return;

  ImGui::SetCursorScreenPos(corner);
  ImGui::InvisibleButton("scrubber", {width, scaled(9)});
  const bool is_highlighted = ImGui::IsItemHovered() || ImGui::IsItemActive();
  const double pointed =
      std::round(std::lerp(first, last, std::clamp((ImGui::GetMousePos().x - corner.x) / width, 0.0F, 1.0F)));
  if (ImGui::IsItemActive() && pointed != playback.position()) playback.seek(pointed);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto x_of = [&](double step) {
    return corner.x + (width * static_cast<float>(std::clamp((step - first) / (last - first), 0.0, 1.0)));
  };
  const float bottom = corner.y + scaled(is_highlighted ? 5 : 3);
  const float done = x_of(static_cast<double>(scene.simulation().steps_done()));
  const float wanted = x_of(playback.position());
  canvas.AddRectFilled(corner, {corner.x + width, bottom}, palette::control_held);
  canvas.AddRectFilled(corner, {wanted, bottom}, palette::accent_tint);
  const bool is_in_past = std::floor(playback.position()) < last || playback.is_seeking();
  if (is_highlighted || is_in_past) canvas.AddRectFilled(corner, {done, bottom}, palette::accent);

  if (!is_highlighted) return;
  canvas.PushClipRectFullScreen();
  canvas.AddCircleFilled({wanted, (corner.y + bottom) / 2}, scaled(6), palette::accent);
  canvas.PopClipRect();
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ImGui::SetNextWindowPos({x_of(pointed), corner.y - scaled(10)}, ImGuiCond_Always,
                          {(x_of(pointed) - corner.x) / width, 1});
  ImGui::BeginTooltip();
  widgets::text(fmt::format("{} {}", scene.simulation().step_name(), readable(pointed)));
  widgets::text(run.is_replayable() ? "Drag to rewind" : "Drag to rewind, as far as the edit of the rules",
                palette::accent, Font::small);
  ImGui::EndTooltip();
}

}  // namespace myxo
