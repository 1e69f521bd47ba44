#pragma once

#include <glm/vec2.hpp>

#include "sim/membranes/engine/computation.hpp"

namespace myxo::membranes {

// A membrane's place in the dish, in radii of the skin.
struct Bubble {
  glm::dvec2 middle{0, 0};
  double radius = 1;
  double phase = 0;
  // The rest is as in its Membrane.
  std::uint32_t position = 0;
  std::uint32_t number = 0;
  std::uint32_t depth = 0;
  std::uint32_t size = 1;
  std::uint32_t origin = 0;  // A turn of the packing that this one grew from.
};

// By turn.
using Packing = std::vector<Bubble>;

// Packs each membrane's children into its disc. If `before` is not null it is the packing of the tree before
// the last change of shape, and then the membranes move from there only as far as they are pushed.
Packing pack(const Tree& tree, const Packing* before, std::uint64_t seed);

}  // namespace myxo::membranes
