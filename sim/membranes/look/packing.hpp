#pragma once

#include <glm/vec2.hpp>

#include "sim/membranes/engine/tree.hpp"

namespace myxo::membranes {

// A membrane's circle, in radii of the skin.
struct PackedMembrane {
  glm::dvec2 middle{0, 0};
  double radius = 1;
  double phase = 0;
  // The other members are copied from its Membrane.
  std::uint32_t position = 0;
  std::uint32_t number = 0;
  std::uint32_t depth = 0;
  std::uint32_t size = 1;
  std::uint32_t origin = 0;  // Its index in the packing that this one grew from.
};

// Indexed by preorder.
using Packing = std::vector<PackedMembrane>;

// Packs each membrane's children into its disc. `before` is null, or the packing from before the last
// division or dissolution. Membranes start from their places in it, and move only as far as they are pushed.
Packing pack(const Tree& tree, const Packing* before, std::uint64_t seed);

}  // namespace myxo::membranes
