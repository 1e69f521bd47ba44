#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace myxo {

// A part of the window, in pixels from its top left.
struct Rectangle {
  glm::dvec2 low{0, 0};
  glm::dvec2 high{0, 0};

  glm::dvec2 size() const { return high - low; }
  glm::dvec2 middle() const { return (low + high) / 2.0; }
  bool empty() const { return high.x <= low.x || high.y <= low.y; }
  bool contains(glm::dvec2 point) const {
    return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
  }
  Rectangle rounded() const { return {glm::round(low), glm::round(high)}; }
  Rectangle within(const Rectangle& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }

  bool operator==(const Rectangle&) const = default;
};

}  // namespace myxo
