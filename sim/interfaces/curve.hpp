#pragma once

#include <glm/vec2.hpp>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// A parameter that is a number, or one number of an array.
struct ParameterPart {
  std::string name;
  int index = 0;  // Row by row.

  double value_in(const Parameters& values) const;
  void set_in(Parameters& values, double number) const;
  // Such as "radius" or "peaks[2]".
  std::string text(const Parameters& values) const;
};

// A point on the chart of a curve, whose place depends on parameters.
struct CurveHandle {
  int id = 0;  // It stays the same while other handles come and go.
  glm::dvec2 place{0, 0};
  std::vector<ParameterPart> parts;  // What a drag changes.
};

// A function of one number that a model declares for the window to draw.
struct Curve {
  std::string variable;
  std::string help;
  std::vector<glm::dvec2> points;  // From left to right. y is NaN where the function has no value.
  std::optional<std::pair<double, double>> y_range;
  std::vector<CurveHandle> handles;

  const CurveHandle* find_handle(int id) const;
};

using CurveOfValues = std::function<Curve(const Parameters&)>;

// Returns the values that bring a handle as near to `goal` as their ranges allow. `pixels_per_unit` is the
// chart's scale along each axis. It measures nearness, and each value gets only as many digits as a pixel
// needs.
Parameters drag_handle(const CurveOfValues& curve_of, Parameters values, int handle, glm::dvec2 goal,
                       glm::dvec2 pixels_per_unit);

}  // namespace myxo
