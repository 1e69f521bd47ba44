#include "app/window/panels/histogram_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/window/panels/chart_frame.hpp"
#include "app/window/toolkit/formatting.hpp"

namespace myxo {
namespace {

std::string bar_text(const Histogram& histogram, std::size_t bar) {
  const double stride = (histogram.high - histogram.low) / static_cast<double>(histogram.counts.size());
  const double from = histogram.low + (static_cast<double>(bar) * stride);
  const double to = from + stride - (histogram.is_whole ? 1 : 0);
  return fmt::format("{} at {}{}", readable(static_cast<double>(histogram.counts[bar])), readable(from),
                     to == from ? "" : " to " + readable(to));
}

}  // namespace

void draw_histogram(const Histogram& histogram, const std::string& name, ImU32 colour, ImVec2 size) {
  const std::size_t bars = histogram.counts.size();
  const auto tallest = static_cast<double>(std::ranges::max(histogram.counts));
  // Most of a field is usually empty, and on an even scale that one bar would hide all the others.
  const auto tall_bars =
      std::ranges::count_if(histogram.counts, [&](double count) { return count >= tallest / 50; });
  const bool is_logarithmic =
      2 * tall_bars < std::ssize(histogram.counts) - std::ranges::count(histogram.counts, 0);
  const auto height_of = [&](double count) { return is_logarithmic ? std::log10(count) : count; };
  const double shift = histogram.is_whole ? 0.5 : 0;
  Chart chart = begin_chart(size);
  chart.x_axis =
      ChartScale::over(histogram.low - shift, histogram.high - shift, size.x / scaled(70), 2 * shift);
  chart.y_axis = ChartScale::around(0, height_of(tallest), std::max(size.y / scaled(30), 1.0F), 1);
  if (is_logarithmic) chart.y_axis = {-0.5, std::max(height_of(tallest), 1.0), chart.y_axis.stride};

  const bool is_hovered = is_pointed_at(chart.low, chart.high);
  const float pitch = (chart.high.x - chart.low.x) / static_cast<float>(bars);
  const std::size_t read =
      is_hovered
          ? std::min(static_cast<std::size_t>((ImGui::GetMousePos().x - chart.low.x) / pitch), bars - 1)
          : bars;
  draw_chart_heading(
      as_label(name),
      is_hovered ? bar_text(histogram, read) : histogram.things + (is_logarithmic ? ", logarithmic" : ""),
      colour, size.x);
  chart.draw_y_axis([&](double tick) {
    const double count = is_logarithmic ? std::pow(10.0, tick) : tick;
    return (is_logarithmic ? ChartScale{0, count} : chart.y_axis).label(count);
  });
  for (std::size_t bar = 0; bar < bars; ++bar) {
    if (histogram.counts[bar] == 0) continue;
    const float left = chart.low.x + (pitch * static_cast<float>(bar));
    const float top = chart.at(0, height_of(static_cast<double>(histogram.counts[bar]))).y;
    const ImU32 upper = bar == read ? palette::text : colour;
    const ImU32 lower = faded(upper, 0.45F);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {std::round(left), std::min(std::round(top), chart.high.y - 1)},
        {std::round(left + pitch) - 1, chart.high.y}, upper, upper, lower, lower);
  }
  end_chart(chart, true);
}

}  // namespace myxo
