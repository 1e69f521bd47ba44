#include "sim/files/raster.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace myxo {

std::optional<Size> Size::parse(std::string_view text) {
  const std::string plain = replace_all(lower_case(text), "×", "x");
  std::vector<int> sides;
  for (const std::string_view part : split(plain, 'x')) {
    const auto side = parse_number<int>(part);
    if (!side) return std::nullopt;
    sides.push_back(*side);
  }
  if (sides.size() == 2) return Size{sides[0], sides[1]};
  return sides.size() == 3 && sides[2] != 0 ? std::optional(Size{sides[0], sides[1], sides[2]}) : std::nullopt;
}

std::string Size::text() const {
  return is_3d() ? fmt::format("{}x{}x{}", width, height, depth) : fmt::format("{}x{}", width, height);
}

std::string Size::place_of(std::uint64_t number) const {
  const std::uint64_t row = number / width;
  return is_3d() ? fmt::format("({}, {}, {})", number % width, row % height, row / height)
                 : fmt::format("({}, {})", number % width, row);
}

}  // namespace myxo
