#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace myxo {

// As people write it: sRGB, from 0 to 1.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;

  static Colour from_hex(unsigned rrggbb);
  // From "#rrggbb".
  static std::optional<Colour> parse(std::string_view text);
  std::string text() const;
  // In proportion to light, which is what kernels add up.
  glm::vec3 linear() const;

  bool operator==(const Colour&) const = default;
};

// Blends two linear colours evenly to the eye, through Ottosson's OKLab space.
glm::vec3 blend_perceptually(glm::vec3 from, glm::vec3 to, float share);
Colour colour_from_linear(glm::vec3 linear);

}  // namespace myxo
