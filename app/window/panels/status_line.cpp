#include "app/window/panels/status_line.hpp"

#include <algorithm>

#include "app/window/panels/timeline_panel.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// Each figure has a slot of its own, so that its neighbours stand still as its digits change.
void draw_figure(const std::string& figure, ImU32 colour, float slot) {
  const float next = ImGui::GetCursorPosX() + std::max(slot, widgets::text_width(figure) + scaled(16));
  widgets::text(figure, colour, Font::small);
  ImGui::SameLine(next);
}

// The slot grows by several digits at a time, since a count may have any number of them.
void draw_count(std::string_view name, double count) {
  const std::string digits = readable(count);
  const float room = widgets::text_width(std::string(std::max<std::size_t>(7, digits.size() | 3), '0'));
  const float next = ImGui::GetCursorPosX() + widgets::text_width(name) + room + scaled(18);
  widgets::text(fmt::format("{} {}", name, digits), palette::text, Font::small);
  ImGui::SameLine(next);
}

void draw_rates(const Workbench& bench, std::string_view step_name) {
  const double seconds = bench.rates.seconds_per_frame();
  if (bench.lab.is_delayed()) {
    draw_figure("On the way to " + readable(std::floor(bench.lab.moment())), palette::caution, 0);
  } else if (!bench.lab.is_playing()) {
    draw_figure("Paused", palette::accent, 0);
  } else if (seconds > 0) {
    const double rate = bench.rates.steps_per_second();
    const std::string steps = rate < 10 ? fmt::format("{:.1f}", rate) : readable(std::round(rate));
    const std::string unit = fmt::format(" {}s a second", lower_case(step_name));
    draw_figure(steps + unit, palette::label, widgets::text_width(unit) + scaled(60));
    draw_figure(fmt::format("{:.1f} ms a frame ({:.0f} fps)", 1000 * seconds, 1 / seconds), palette::label,
                scaled(170));
  }
}

}  // namespace

float status_line_height() {
  return scaled(26);
}

void StatusLine::read_headline(Workbench& bench) {
  if (revision_ == bench.lab.revision() || !throttle_.allows(bench.alarm)) return;
  revision_ = bench.lab.revision();
  headline_.reset();
  bench.messages.attempt([&] { headline_ = bench.lab.simulation().headline(); });
  throttle_.finish();
}

void StatusLine::draw(Workbench& bench) {
  read_headline(bench);
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float height = status_line_height();
  const widgets::Dock dock("status", {0, window.y - height}, {window.x, height}, {scaled(14), scaled(5)},
                           palette::ground);
  const std::string& device = bench.device.info().name;
  float right_width = 0;
  {
    const TextStyle small(palette::label, Font::small);
    const Simulation& simulation = bench.lab.simulation();
    draw_count(simulation.step_name(), static_cast<double>(simulation.steps_done()));
    if (headline_) draw_count(as_label(headline_->name), headline_->value);
    draw_rates(bench, simulation.step_name());
    right_width = widgets::text_width(device) + scaled(14);
  }
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), window.x - right_width));
  widgets::text(device, palette::faint, Font::small);
  widgets::tooltip(fmt::format("The {} that runs the world. {}",
                               bench.device.info().is_cpu ? "processor" : "graphics card",
                               bench.viewport.frame().is_shared()
                                   ? "Its pictures go straight to the screen."
                                   : "Its pictures are copied to the screen through the computer's memory."),
                   "myxo devices lists the others");
  const glm::vec2 ends(bench.viewport.area().low.x + scaled(14), window.x - scaled(14));
  draw_scrubber(bench.lab, {ends.x, window.y - height}, ends.y - ends.x);
}

}  // namespace myxo
