#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace myxo {

// An sRGB colour, with each component from 0 to 1.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;

  static Colour from_hex(unsigned rrggbb);
  // Parses "#rrggbb".
  static std::optional<Colour> parse(std::string_view text);
  std::string text() const;
  // Converts to linear light, in which kernels add colours.
  glm::vec3 linear() const;

  bool operator==(const Colour&) const = default;
};

// Blends two linear colours evenly to the eye, through Ottosson's OKLab space.
glm::vec3 blend_perceptually(glm::vec3 from, glm::vec3 to, float share);
Colour colour_from_linear(glm::vec3 linear);

}  // namespace myxo
