#pragma once

#include <functional>
#include <span>

#include "app/window/widgets.hpp"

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

  float share_of(double value) const { return static_cast<float>((value - low) / (high - low)); }
  std::vector<double> marks() const;
  // As short as it can be while it differs from the next mark's: "2.5k", "0.02", "1.003M".
  std::string label(double mark) const;
};

// A rectangle of the window with a scale along each side.
struct Chart {
  ImVec2 low;
  ImVec2 high;
  Scale across;
  Scale up;

  ImVec2 at(double x, double y) const;
  // The value under the cursor, along the bottom.
  double pointed_at() const;

  // Grid lines, with labels to the left of the rectangle and below it.
  void draw_levels(const std::function<std::string(double)>& label) const;
  void draw_bottom(bool with_labels) const;
  void draw_line(std::span<const std::uint64_t> steps, std::span<const double> values, ImU32 colour) const;
};

ImU32 faded(ImU32 colour, float opacity);

}  // namespace myxo
