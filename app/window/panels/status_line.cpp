#include "app/window/panels/status_line.hpp"

#include <algorithm>

#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

// Each figure has a slot of its own, so that its neighbours stand still as its digits change.
void draw_figure(const std::string& figure, ImU32 colour, float slot) {
  const float next =
      ImGui::GetCursorPosX() + std::max(scaled(slot), widgets::text_width(figure) + scaled(16));
  widgets::text(figure, colour, Font::small);
  ImGui::SameLine(next);
}

void draw_progress(const Workbench& bench, std::uint64_t step) {
  draw_figure("Step " + readable(static_cast<double>(step)), palette::text, 112);
  const double seconds = bench.rates.seconds_per_frame();
  if (!bench.lab.is_playing()) {
    draw_figure("Paused", palette::accent, 0);
  } else if (seconds > 0) {
    const double rate = bench.rates.steps_per_second();
    const std::string steps = rate < 10 ? fmt::format("{:.1f}", rate) : readable(std::round(rate));
    draw_figure(steps + " steps a second", palette::label, 146);
    draw_figure(fmt::format("{:.1f} ms a frame ({:.0f} fps)", 1000 * seconds, 1 / seconds), palette::label,
                170);
  }
}

}  // namespace

float status_line_height() {
  return scaled(26);
}

void draw_status_line(Workbench& bench) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float height = status_line_height();
  const widgets::Dock dock("status", {0, window.y - height}, {window.x, height}, {scaled(14), scaled(5)},
                           palette::ground);
  const bool shared = bench.viewport.frame().is_shared();
  const std::string route = shared ? "OpenGL interop" : "Copying frames";
  const std::string device = bench.device.description();
  float right_width = 0;
  {
    const TextStyle small(palette::label, Font::small);
    draw_progress(bench, bench.lab.simulation().steps_done());
    right_width = widgets::text_width(route) + scaled(20) + widgets::text_width(device) + scaled(14);
  }
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), window.x - right_width));
  widgets::text(route, shared ? palette::accent : palette::label, Font::small);
  widgets::tooltip(
      shared ? "Kernels paint straight into OpenGL's pixel buffer. No frame passes through host memory."
             : "Each frame is copied through host memory on its way to OpenGL.");
  ImGui::SameLine(0, scaled(20));
  widgets::text(device, palette::faint, Font::small);
}

}  // namespace myxo
