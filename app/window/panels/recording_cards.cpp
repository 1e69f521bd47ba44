#include "app/window/panels/recording_cards.hpp"

#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr double poll_interval = 0.2;

std::string as_clock(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void draw_recording_light(CardLayout& cards, double seconds, std::optional<double> length) {
  const widgets::Card card(cards, "recording", {1, 0});
  widgets::text(icon::dot, palette::alert);
  ImGui::SameLine();
  widgets::text("Recording  " + as_clock(seconds) + (length ? " of " + as_clock(std::ceil(*length)) : ""),
                palette::text, Font::bold);
}

// Returns whether Cancel was clicked.
bool draw_progress(CardLayout& cards, const BackgroundRender::Progress& progress) {
  const widgets::Card card(cards, "rendering", {1, 0}, true);
  const float width = widgets::fitting_width(cards, scaled(260));
  const float right_edge = ImGui::GetCursorPosX() + width;
  ImGui::AlignTextToFramePadding();
  widgets::text(progress.is_cancelled ? "Stopping\u2026" : "Rendering", palette::text, Font::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(right_edge - scaled(72));
  const bool cancels = widgets::button("Cancel", scaled(72));

  const auto done = static_cast<double>(progress.done);
  const auto total = static_cast<double>(progress.total);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, palette::accent);
  ImGui::ProgressBar(total > 0 ? static_cast<float>(done / total) : 0, {width, scaled(6)}, "");
  ImGui::PopStyleColor();
  widgets::name_and_value(
      total > 0 ? fmt::format("Frame {} of {}", readable(done), readable(total)) : "Getting ready\u2026",
      progress.seconds_left ? as_clock(std::ceil(*progress.seconds_left)) + " left" : "", right_edge);
  return cancels;
}

}  // namespace

void RecordingCards::draw() {
  if (capture_.is_recording()) draw_recording_light(cards_, capture_.clip_seconds(), capture_.clip_length());
  if (render_.is_running()) draw_render();
  for (const std::optional<Path>& file : {capture_.take_finished(), render_.take_finished()}) {
    if (file) finished_.show(*file);
  }
  finished_.draw();
}

void RecordingCards::draw_render() {
  // The timer is set even if the render has just ended, since its message takes another frame to show.
  wake_timer_.wake_at(now() + poll_interval);
  const auto progress = render_.poll();
  if (progress && draw_progress(cards_, *progress)) render_.cancel();
}

}  // namespace myxo
