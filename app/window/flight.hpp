#pragma once

#include <glm/vec2.hpp>

namespace myxo {

// What the camera has in view, in cells.
struct Framing {
  glm::dvec2 centre{0, 0};
  double span = 1;  // Across the frame.
};

// The way from one framing to another on which the picture seems to move at an even pace, however far apart
// they are in place and scale: the camera backs away, travels, and closes in. It is the path of van Wijk and
// Nuij, "Smooth and efficient zooming and panning" (2003).
class Flight {
 public:
  Flight(const Framing& from, const Framing& to);

  // How far it seems. Zooming by a factor of ten is about 1.6.
  double length() const;
  // From 0 at the start to 1 at the end.
  Framing at(double share) const;

 private:
  Framing from_;
  Framing to_;
  // The path is an arc on which the span is proportional to 1 / cosh of a number that runs between these.
  double first_ = 0;
  double last_ = 0;
};

}  // namespace myxo
