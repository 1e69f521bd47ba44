#include "app/window/panels/status_line.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/panels/layout.hpp"
#include "app/window/panels/scrubber.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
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

}  // namespace

void StatusLine::read_headline() {
  if (revision_ == scene_.revision() || !throttle_.allows(wake_timer_)) return;
  revision_ = scene_.revision();
  headline_.reset();
  scene_.messages().attempt([&] { headline_ = scene_.simulation().headline(); });
  throttle_.finish();
}

void StatusLine::draw() {
  read_headline();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float height = status_line_height();
  const widgets::Dock dock("status", {0, window.y - height}, {window.x, height}, {scaled(14), scaled(5)},
                           palette::background);
  const std::string& device = device_.info().name;
  float right_width = 0;
  {
    const TextStyle small(palette::label, Font::small);
    const Simulation& simulation = scene_.simulation();
    draw_count(simulation.step_name(), static_cast<double>(simulation.steps_done()));
    if (headline_) draw_count(as_label(headline_->name), headline_->value);
    draw_rates(simulation.step_name());
    right_width = widgets::text_width(device) + scaled(14);
  }
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), window.x - right_width));
  widgets::text(device, palette::faint, Font::small);
  widgets::tooltip(
      fmt::format("The {} that runs the world. {}", device_.info().is_cpu ? "processor" : "graphics card",
                  viewport_.frame().is_shared()
                      ? "Its pictures go straight to the screen."
                      : "Its pictures are copied to the screen through the computer's memory."),
      "myxo devices lists the others");
  const glm::vec2 ends(viewport_.area().low.x + scaled(14), window.x - scaled(14));
  draw_scrubber(scene_, playback_, {ends.x, window.y - height}, ends.y - ends.x);
}

void StatusLine::draw_rates(std::string_view step_name) {
  const double seconds = rates_.seconds_per_frame();
  if (playback_.is_seek_slow()) {
    draw_figure("On the way to " + readable(std::floor(playback_.position())), palette::caution, 0);
  } else if (!playback_.is_playing()) {
    draw_figure("Paused", palette::accent, 0);
  } else if (seconds > 0) {
    const double rate = rates_.steps_per_second();
    const std::string steps = rate < 10 ? fmt::format("{:.1f}", rate) : readable(std::round(rate));
    const std::string unit = fmt::format(" {}s a second", lower_case(step_name));
    draw_figure(steps + unit, palette::label, widgets::text_width(unit) + scaled(60));
    draw_figure(fmt::format("{:.1f} ms a frame ({:.0f} fps)", 1000 * seconds, 1 / seconds), palette::label,
                scaled(170));
  }
}

}  // namespace myxo
