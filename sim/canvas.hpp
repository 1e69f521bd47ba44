#pragma once

#include <glm/vec2.hpp>

#include "compute/buffer.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// Which part of the world a frame shows. Pixels and cells are both counted from the top left.
struct View {
  Size pixels;
  glm::dvec2 centre{0, 0};
  double cells_per_pixel = 1;

  glm::dvec2 to_world(glm::dvec2 pixel) const { return centre + (pixel - middle()) * cells_per_pixel; }
  glm::dvec2 to_pixel(glm::dvec2 world) const { return middle() + (world - centre) / cells_per_pixel; }
  glm::dvec2 middle() const { return {pixels.width / 2.0, pixels.height / 2.0}; }

  bool operator==(const View&) const = default;
};

// What a simulation paints on.
struct Canvas {
  View view;
  Buffer& light;  // A float4 of linear light for each pixel, row by row. `paint` must write them all.
  const Buffer& colour_map;  // 256 float4s of linear light, for the plain style.
  float seconds = 0;         // The time since the last frame, for effects that fade or adapt.
  bool economy = false;      // Leave out costly effects.
};

}  // namespace myxo
