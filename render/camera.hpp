#pragma once

#include "sim/canvas.hpp"

namespace myxo {

// The camera lives in the parameter table, as view.zoom, view.x and view.y, so that scenes and flags can aim
// it. At zoom 1 the world fits the frame (or fills it, by view.fit). x and y are fractions of the world's
// size.
struct Camera {
  double zoom = 1;
  glm::dvec2 aim{0.5, 0.5};
  bool fills = false;

  static Camera from(const Parameters& parameters);
  // Clamps the values to the parameters' ranges.
  void store(Parameters& parameters) const;

  View view(Size world, Size pixels) const;

  bool operator==(const Camera&) const = default;
};

}  // namespace myxo
