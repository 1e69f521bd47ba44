#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myxo {

// A vector, quaternion or matrix. A quaternion's parts are x, y, z and w, and a matrix's are row by row.
struct Numbers {
  enum class Shape : std::uint8_t { vec2, vec3, vec4, quat, mat4, matrix };
  static constexpr int most_parts = 4096;

  Shape shape = Shape::vec2;
  std::vector<double> parts;
  // Only a `matrix` has these. With 0 rows, it is a plain array of `columns` numbers.
  int rows = 0;
  int columns = 0;

  // Parses "1, 2" or "[1, 2]". The count of numbers must suit the shape, but a vec3 may lack its z.
  static std::optional<Numbers> parse(std::string_view text, const Numbers& like);
  std::string text() const;
  // Describes the shape for an error message: "2 numbers, such as 1,0".
  std::string description() const;
  // Whether there are as many parts as the shape has.
  bool is_complete() const;
  // Returns a copy of length 1, or nothing if every part is 0. Normalising the result leaves it unchanged.
  std::optional<Numbers> normalised() const;

  bool operator==(const Numbers&) const = default;
};

}  // namespace myxo
