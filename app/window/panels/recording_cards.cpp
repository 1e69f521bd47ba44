#include <cmath>

#include "app/window/panels/overlays.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

constexpr double seconds_between_looks = 0.2;

std::string as_clock(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void draw_recording_light(CardLayout& cards, double seconds) {
  const widgets::Card card(cards, "recording", {1, 0});
  widgets::text(icon::dot, palette::alert);
  ImGui::SameLine();
  widgets::text("Recording  " + as_clock(seconds), palette::text, Font::bold);
}

// Returns whether Cancel was clicked.
bool draw_progress(CardLayout& cards, const Rendering::Progress& progress) {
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

void draw_recording_cards(Workbench& bench) {
  if (bench.capture.is_recording()) draw_recording_light(bench.cards, bench.capture.clip_seconds());
  if (!bench.rendering.is_running()) return;
  // It is set after the last look too, since the message that tells of the end takes another frame to show.
  bench.alarm.set(now() + seconds_between_looks);
  const auto progress = bench.rendering.follow();
  if (progress && draw_progress(bench.cards, *progress)) bench.rendering.cancel();
}

}  // namespace myxo
