#include "tests/app/window/screenshot.hpp"

#include <stb/stb_image.h>

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>

namespace myxo::test::window {
namespace {

template <class Predicate>
Box box_around(const Box& box, Predicate counts) {
  Box found{box.high, box.low};
  for (int y = box.low.y; y < box.high.y; ++y) {
    for (int x = box.low.x; x < box.high.x; ++x) {
      if (!counts(x, y)) continue;
      found.low.x = std::min(found.low.x, x);
      found.low.y = std::min(found.low.y, y);
      found.high.x = std::max(found.high.x, x + 1);
      found.high.y = y + 1;
    }
  }
  return found;
}

const unsigned char* address_of(const Screenshot& screenshot, int x, int y) {
  return &screenshot.bytes.at(3 * ((y * screenshot.size.x) + x));
}

}  // namespace

Screenshot Screenshot::of_file(const Path& file) {
  Screenshot picture;
  unsigned char* pixels = stbi_load(file.c_str(), &picture.size.x, &picture.size.y, nullptr, 3);
  if (pixels == nullptr) return {};
  picture.bytes.assign(pixels, pixels + (3 * picture.size.x * picture.size.y));
  stbi_image_free(pixels);
  return picture;
}

glm::ivec3 Screenshot::at(glm::ivec2 pixel) const {
  const unsigned char* channels = address_of(*this, pixel.x, pixel.y);
  return {channels[0], channels[1], channels[2]};
}

double Screenshot::brightness(const Box& box) const {
  double total = 0;
  for (int y = box.low.y; y < box.high.y; ++y) {
    const unsigned char* row = address_of(*this, box.low.x, y);
    for (int index = 0, count = 3 * box.size().x; index < count; ++index) total += row[index];
  }
  return total / (3.0 * box.size().x * box.size().y);
}

Box Screenshot::changes_from(const Screenshot& other, const Box& box) const {
  return box_around(box, [&](int x, int y) {
    return std::memcmp(address_of(*this, x, y), address_of(other, x, y), 3) != 0;
  });
}

Box Screenshot::extent_of(glm::ivec3 colour, const Box& box) const {
  return box_around(box, [&](int x, int y) { return contrast(at({x, y}), colour) <= 8; });
}

int contrast(glm::ivec3 first, glm::ivec3 second) {
  return std::max({std::abs(first.x - second.x), std::abs(first.y - second.y), std::abs(first.z - second.z)});
}

}  // namespace myxo::test::window
