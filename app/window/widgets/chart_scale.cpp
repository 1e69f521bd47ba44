#include "app/window/widgets/chart_scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace myxo {
namespace {

// Rounds up to 1, 2 or 5 times a power of ten.
double round_stride(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  const double digits = least / power;
  return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

}  // namespace

ChartScale ChartScale::over(double low, double high, double gaps, double finest) {
  if (!std::isfinite(high - low)) return {};
  // Measures come from floats, so a smaller range than this is a flat line.
  if (high - low <= 1e-6 * std::abs(high)) high = low + std::max(finest, low == 0 ? 1 : std::abs(low) / 10);
  return {low, high, round_stride(std::max((high - low) / gaps, finest))};
}

ChartScale ChartScale::around(double low, double high, double gaps, double finest) {
  const ChartScale tight = over(low, high, gaps, finest);
  return {std::floor(tight.low / tight.stride) * tight.stride,
          std::ceil(tight.high / tight.stride) * tight.stride, tight.stride};
}

ChartScale ChartScale::over_steps(std::uint64_t first, std::uint64_t last, double gaps) {
  const auto low = static_cast<double>(first);
  const double high = std::max({static_cast<double>(last), low + 10, low * (1 + 1e-14)});
  return {low, high, round_stride(std::max((high - low) / gaps, 1.0))};
}

float ChartScale::fraction_of(double value) const {
  if (!std::isfinite(value)) return value > 0 ? 1 : 0;
  return static_cast<float>((value - low) / (high - low));
}

std::vector<double> ChartScale::ticks() const {
  const double first = std::ceil((low / stride) - 1e-6);
  std::vector<double> ticks(static_cast<std::size_t>(std::max((high / stride) + 1e-6 - first + 1, 0.0)));
  for (std::size_t i = 0; i < ticks.size(); ++i) ticks[i] = (first + static_cast<double>(i)) * stride;
  return ticks;
}

std::string ChartScale::label(double tick) const {
  constexpr std::array suffixes{"", "k", "M", "G", "T"};
  const double size = std::max(std::abs(low), std::abs(high));
  if (tick == 0) return "0";
  if (stride >= 1 && stride < 1e-6 * size) {
    const int digits = static_cast<int>(std::log10(stride)) + 2;
    return fmt::format("\u2026{:0{}.0f}", std::abs(std::fmod(tick, std::pow(10.0, digits))), digits);
  }
  if (size >= 1e15 || size < 1e-3) return fmt::format("{:.7g}", tick);
  const int thousands = size < 1e4 ? 0 : static_cast<int>(std::log10(size) / 3);
  return fmt::format("{:.7g}{}", tick / std::pow(1000.0, thousands), suffixes.at(thousands));
}

std::pair<double, double> finite_range(std::span<const double> values) {
  std::pair range{HUGE_VAL, -HUGE_VAL};
  for (const double value : values) {
    if (std::isfinite(value)) range = {std::min(range.first, value), std::max(range.second, value)};
  }
  return range.first <= range.second ? range : std::pair{0.0, 0.0};
}

std::vector<std::pair<std::size_t, std::size_t>> unbroken_series(std::span<const double> values) {
  std::vector<std::pair<std::size_t, std::size_t>> series;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    if (series.empty() || series.back().second < i) series.emplace_back(i, i);
    ++series.back().second;
  }
  return series;
}

}  // namespace myxo
