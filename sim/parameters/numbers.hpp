#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myxo {

// A value of several numbers. A quaternion's are x, y, z and w, and a matrix's run row by row.
struct Numbers {
  enum class Shape : std::uint8_t { vec2, vec4, quat, mat4 };

  Shape shape = Shape::vec2;
  std::vector<double> parts;

  // From "1, 2" or "[1, 2]". There must be as many as the shape has.
  static std::optional<Numbers> parse(std::string_view text, Shape shape);
  std::string text() const;
  // "2 numbers, such as 1,0".
  std::string_view description() const;
  // Whether there are as many parts as the shape has.
  bool is_complete() const;
  // Scaled to length 1, or nothing if they are all 0. Doing it twice changes nothing.
  std::optional<Numbers> normalised() const;

  bool operator==(const Numbers&) const = default;
};

}  // namespace myxo
