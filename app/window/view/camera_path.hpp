#pragma once

#include <glm/vec2.hpp>

namespace myxo {

// What the camera has in view, in cells.
struct Framing {
  glm::dvec2 centre{0, 0};
  double span = 1;  // The width of the view.
};

// A path between two framings along which the picture seems to move at an even pace, however far apart they
// are in place and scale: the camera zooms out, pans, and zooms in. It is the path of van Wijk and Nuij,
// "Smooth and efficient zooming and panning" (2003).
class CameraPath {
 public:
  CameraPath(const Framing& from, const Framing& to);

  // The perceived length of the path. Zooming by a factor of ten is about 1.6.
  double length() const;
  // `fraction` runs from 0 at the start to 1 at the end.
  Framing at(double fraction) const;

 private:
  Framing from_;
  Framing to_;
  // The span along the path is proportional to 1 / cosh(r), where r runs from `first_` to `last_`.
  double first_ = 0;
  double last_ = 0;
};

}  // namespace myxo
