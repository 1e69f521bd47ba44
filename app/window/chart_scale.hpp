#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace myxo {

// The values along one side of a chart, and the round ones among them that get a mark.
struct Scale {
  double low = 0;
  double high = 1;
  double stride = 1;

  // With about so many gaps between its marks, and none of less than `finest`.
  static Scale over(double low, double high, double gaps, double finest = 0);
  // The same, but widened to begin and end on marks.
  static Scale around(double low, double high, double gaps, double finest = 0);
  // Steps are exact, so a short stretch of them fills the chart however late it is.
  static Scale over_steps(std::uint64_t first, std::uint64_t last, double gaps);

  // What is infinite or not a number lies at an end.
  float share_of(double value) const;
  std::vector<double> marks() const;
  // As short as it can be while it differs from the next mark's: "2.5k", "0.02", "1.003M", "…300".
  std::string label(double mark) const;
};

// The least and the most of the finite values, or zeros if there are none.
std::pair<double, double> finite_range(std::span<const double> values);
// Where each stretch of values begins and ends. A measure that has no value is NaN, and parts two stretches.
std::vector<std::pair<std::size_t, std::size_t>> stretches_of(std::span<const double> values);

}  // namespace myxo
