#include "app/window/panels/opening_notice.hpp"

#include <cmath>

#include "app/live/recoverable_runs.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

// This draws without an ImGui window, since a new one is hidden for a frame and the notice must show at once.
void draw_opening_notice(const Scene& scene, const Rectangle& area) {
  const Path file = scene.snapshot.empty() ? scene.name : scene.snapshot;
  const std::string words =
      fmt::format("Opening {}\u2026", is_autosave(file) ? "the kept run" : file.filename().string());
  const TextStyle style(palette::text, Font::title);
  const glm::vec2 middle(glm::round((area.low + area.high) / 2.0));
  const ImVec2 half(std::round(widgets::text_width(words) / 2), std::round(ImGui::GetFontSize() / 2));
  const float padding = scaled(24);
  ImDrawList& canvas = *ImGui::GetForegroundDrawList();
  canvas.AddRectFilled({middle.x - half.x - padding, middle.y - half.y - padding},
                       {middle.x + half.x + padding, middle.y + half.y + padding}, palette::card, scaled(12));
  canvas.AddText({middle.x - half.x, middle.y - half.y}, palette::text, words.c_str());
}

}  // namespace myxo
