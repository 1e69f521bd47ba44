#pragma once

#include "sim/canvas.hpp"
#include "sim/membranes/engine/computation.hpp"

namespace myxo::membranes {

// A world of membranes has no cells of its own. These are so fine that the closest zoom shows none of them.
inline constexpr int world_side = 1 << 30;
inline constexpr double skin_radius = 0.46 * world_side;

// What there is to paint.
struct Sitting {
  const System& system;
  Colony& colony;
  std::uint64_t reshapes = 0;           // How many steps have divided or dissolved a membrane.
  std::optional<std::uint32_t> chosen;  // A position.
};

// From the world's cells to the radii of the skin, measured from its middle.
inline glm::dvec2 in_radii(glm::dvec2 place) {
  return (place - world_side / 2.0) / skin_radius;
}

}  // namespace myxo::membranes
