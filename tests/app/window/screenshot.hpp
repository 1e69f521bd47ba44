#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "base/files.hpp"

namespace myxo::test::window {

// From `low` up to, but not including, `high`.
struct Box {
  glm::ivec2 low{0, 0};
  glm::ivec2 high{0, 0};

  glm::ivec2 size() const { return high - low; }
  glm::ivec2 middle() const { return (low + high) / 2; }
  bool empty() const { return high.x <= low.x || high.y <= low.y; }
};

// The pixels of a window or of a picture file.
struct Screenshot {
  glm::ivec2 size{0, 0};
  std::vector<unsigned char> bytes;  // Red, green and blue, top row first.

  // The result is empty if the file is not a whole picture.
  static Screenshot of_file(const Path& file);

  glm::ivec3 at(glm::ivec2 pixel) const;
  double brightness(const Box& box) const;
  // The smallest box around the pixels of `box` that differ from `other`'s, or that are close to `colour`.
  Box changes_from(const Screenshot& other, const Box& box) const;
  Box extent_of(glm::ivec3 colour, const Box& box) const;
};

// The largest difference in any channel.
int contrast(glm::ivec3 first, glm::ivec3 second);

}  // namespace myxo::test::window
