#pragma once

#include <glm/vec3.hpp>

#include "compute/device.hpp"
#include "sim/membranes/look/records.h"

namespace myxo::membranes {

// For each tile of a frame, `listed` has the circles that reach it, in order, from the tile's entry in
// `starts`.
struct TileLists {
  Buffer starts;
  Buffer listed;

  // A circle is its x, its y and its radius, in pixels.
  void sort(Device& device, const Frame& frame, const std::vector<glm::vec3>& circles);
};

}  // namespace myxo::membranes
