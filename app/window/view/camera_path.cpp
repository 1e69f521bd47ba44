#include "app/window/view/camera_path.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace myxo {

CameraPath::CameraPath(const Framing& from, const Framing& to) : from_(from), to_(to) {
  // The distance is never quite zero, so that a pure zoom needs no formula of its own.
  const double way = std::max(glm::distance(from.centre, to.centre), 1e-6 * std::min(from.span, to.span));
  const double widening = (to.span * to.span) - (from.span * from.span);
  first_ = -std::asinh((widening + (4 * way * way)) / (4 * from.span * way));
  last_ = -std::asinh((widening - (4 * way * way)) / (4 * to.span * way));
}

double CameraPath::length() const {
  return (last_ - first_) / std::numbers::sqrt2;
}

Framing CameraPath::at(double fraction) const {
  const double here = std::lerp(first_, last_, fraction);
  // The distances travelled and left are differences of tanh, in a form that loses no digits.
  const double travelled = std::sinh(here - first_) / std::cosh(first_);
  const double left = std::sinh(last_ - here) / std::cosh(last_);
  return {glm::mix(from_.centre, to_.centre, travelled / (travelled + left)),
          from_.span * std::cosh(first_) / std::cosh(here)};
}

}  // namespace myxo
