#include "sim/parameters/colour.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <glm/glm.hpp>

namespace myxo {
namespace {

// Rules can read a colour, so this may not lean on a library's pow, whose last bit differs between hosts.
// The power 2.4 is a square times its own fifth root, which Newton's method finds.
float decode(float value) {
  if (value <= 0.04045F) return value / 12.92F;
  const double base = (value + 0.055) / 1.055;
  double root = 1;
  for (int pass = 0; pass < 12; ++pass) root = (4 * root + base * base / (root * root * root * root)) / 5;
  return static_cast<float>(base * base * root);
}

float encode(float value) {
  return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

}  // namespace

Colour Colour::from_hex(unsigned rrggbb) {
  const auto part = [&](int shift) { return static_cast<float>((rrggbb >> shift) & 255) / 255; };
  return {part(16), part(8), part(0)};
}

std::optional<Colour> Colour::parse(std::string_view text) {
  if (text.size() != 7 || text.front() != '#') return std::nullopt;
  unsigned bits = 0;
  const char* const last = std::to_address(text.end());
  if (std::from_chars(&text[1], last, bits, 16).ptr != last) return std::nullopt;
  return from_hex(bits);
}

std::string Colour::text() const {
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(red * 255), std::lround(green * 255),
                     std::lround(blue * 255));
}

glm::vec3 Colour::linear() const {
  return {decode(red), decode(green), decode(blue)};
}

Colour colour_from_linear(glm::vec3 linear) {
  return {encode(linear.x), encode(linear.y), encode(linear.z)};
}

// OKLab is a linear map of the cube roots of the cone responses, so blending those roots is the same.
glm::vec3 blend_perceptually(glm::vec3 from, glm::vec3 to, float share) {
  const glm::mat3 to_cones(0.4122214708F, 0.2119034982F, 0.0883024619F, 0.5363325363F, 0.6806995451F,
                           0.2817188376F, 0.0514459929F, 0.1073969566F, 0.6299787005F);
  const glm::vec3 third(1.0F / 3);
  const glm::vec3 roots = glm::mix(glm::pow(to_cones * from, third), glm::pow(to_cones * to, third), share);
  return glm::clamp(glm::inverse(to_cones) * (roots * roots * roots), 0.0F, 1.0F);
}

}  // namespace myxo
