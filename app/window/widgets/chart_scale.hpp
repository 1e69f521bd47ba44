#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace myxo {

// The range of one axis of a chart, and the round values in it that get a tick.
struct ChartScale {
  double low = 0;
  double high = 1;
  double stride = 1;

  // The scale has about `gaps` gaps between its ticks, and none is smaller than `finest`.
  static ChartScale over(double low, double high, double gaps, double finest = 0);
  // Like `over`, but widened to begin and end on ticks.
  static ChartScale around(double low, double high, double gaps, double finest = 0);
  // Steps are exact, so even a short range of very large steps fills the chart.
  static ChartScale over_steps(std::uint64_t first, std::uint64_t last, double gaps);

  // Returns 0 at `low` and 1 at `high`. Infinities and NaN are put at an end.
  float fraction_of(double value) const;
  std::vector<double> ticks() const;
  // The shortest text that differs from the next tick's: "2.5k", "0.02", "1.003M", "…300".
  std::string label(double tick) const;
};

// The minimum and maximum of the finite values, or zeros if there are none.
std::pair<double, double> finite_range(std::span<const double> values);
// The first and end index of each unbroken series of values. A NaN breaks a series.
std::vector<std::pair<std::size_t, std::size_t>> unbroken_series(std::span<const double> values);

}  // namespace myxo
