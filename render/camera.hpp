#pragma once

#include "sim/canvas.hpp"

namespace myxo {

// The camera lives in the parameter table, as view.zoom, view.x and view.y, so that scenes and flags can aim
// it. At zoom 1 the world fits the frame (or fills it, by view.fit). x and y are fractions of the world's
// size.
// In three dimensions the camera also goes round the point that it looks at, and zooming brings it closer.
struct Camera {
  struct Orbit {
    double z = 0.5;
    double turn = 0;  // These three are in degrees.
    double tilt = 0;
    double lens = 35;

    bool operator==(const Orbit&) const = default;
  };

  double zoom = 1;
  glm::dvec2 aim{0.5, 0.5};
  bool fills = false;
  std::optional<Orbit> orbit;

  static Camera from(const Parameters& parameters);
  // Clamps the values to the parameters' ranges.
  void store(Parameters& parameters) const;

  // `aim`, with the z of the orbit, or else 0.
  glm::dvec3 target() const { return {aim, orbit ? orbit->z : 0}; }
  void look_at(glm::dvec3 shares);

  View view(Size world, Size pixels) const;

  bool operator==(const Camera&) const = default;
};

}  // namespace myxo
