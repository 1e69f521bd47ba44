#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "compute/buffer.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// A line of sight, in cells. What lies closer to its origin than `nearest` is hidden.
struct Ray {
  glm::dvec3 origin{0, 0, 0};
  glm::dvec3 direction{0, 0, 1};  // Its length is 1.
  double nearest = 0;
};

// Where a camera stands in three dimensions, and which way its frame lies.
struct Perspective {
  glm::dvec3 eye{0, 0, 0};
  glm::dvec3 right{1, 0, 0};
  glm::dvec3 down{0, 1, 0};
  glm::dvec3 forward{0, 0, 1};
  double distance = 1;  // To the point that it looks at, where a pixel spans the View's `cells_per_pixel`.

  bool operator==(const Perspective&) const = default;
};

// Which part of the world a frame shows. Pixels and cells are both counted from the top left.
struct View {
  Size pixels;
  glm::dvec2 centre{0, 0};
  double cells_per_pixel = 1;
  std::optional<Perspective> perspective;  // Only for a world in three dimensions.

  glm::dvec2 to_world(glm::dvec2 pixel) const { return centre + (pixel - middle()) * cells_per_pixel; }
  glm::dvec2 to_pixel(glm::dvec2 world) const { return middle() + (world - centre) / cells_per_pixel; }
  glm::dvec2 middle() const { return {pixels.width / 2.0, pixels.height / 2.0}; }

  // These need a perspective. A point's pixel comes with its distance along `forward`.
  Ray ray_through(glm::dvec2 pixel) const {
    const Perspective& from = perspective.value();
    const glm::dvec2 aside = (pixel - middle()) * cells_per_pixel;
    return {from.eye,
            glm::normalize((from.forward * from.distance) + (from.right * aside.x) + (from.down * aside.y))};
  }
  glm::dvec3 project(glm::dvec3 point) const {
    const Perspective& from = perspective.value();
    const glm::dvec3 way = point - from.eye;
    const double ahead = glm::dot(way, from.forward);
    const glm::dvec2 aside(glm::dot(way, from.right), glm::dot(way, from.down));
    return {middle() + (aside * (from.distance / (std::max(ahead, 1e-6) * cells_per_pixel))), ahead};
  }

  bool operator==(const View&) const = default;
};

// What a simulation paints on.
struct Canvas {
  View view;
  Buffer& light;  // A float4 of linear light for each pixel, row by row. `paint` must write them all.
  const Buffer& colour_map;  // 256 float4s of linear light, for the plain style.
  float seconds = 0;         // The time since the last frame, for effects that fade or adapt.
  bool economy = false;      // Leave out costly effects.
  // The frame is due on a screen. It may be coarse to be on time, and gets finer if it is painted again.
  bool is_live = false;
};

}  // namespace myxo
