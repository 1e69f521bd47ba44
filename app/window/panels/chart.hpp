#pragma once

#include <functional>
#include <span>

#include "app/window/chart_scale.hpp"
#include "app/window/widgets.hpp"

namespace myxo {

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
  // It leaves a gap where there is no value.
  void draw_line(std::span<const std::uint64_t> steps, std::span<const double> values, ImU32 colour) const;

 private:
  void draw_stretch(std::span<const std::uint64_t> steps, std::span<const double> values, ImU32 colour) const;
};

ImU32 faded(ImU32 colour, float opacity);

}  // namespace myxo
