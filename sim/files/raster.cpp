#include "sim/files/raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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
  return sides.size() == 3 && sides[2] != 0 ? std::optional(Size{sides[0], sides[1], sides[2]})
                                            : std::nullopt;
}

std::string Size::text() const {
  return is_3d() ? fmt::format("{}x{}x{}", width, height, depth) : fmt::format("{}x{}", width, height);
}

Size Size::scaled_to(double share) const {
  const double factor = is_3d() ? std::cbrt(share) : std::sqrt(share);
  const auto scaled = [&](int side) { return std::max(static_cast<int>(side * factor), std::min(side, 1)); };
  return {scaled(width), scaled(height), scaled(depth)};
}

std::vector<std::size_t> Size::shape() const {
  std::vector lengths{static_cast<std::size_t>(height), static_cast<std::size_t>(width)};
  if (is_3d()) lengths.insert(lengths.begin(), depth);
  return lengths;
}

std::string Size::place_of(std::uint64_t number) const {
  const std::uint64_t row = number / width;
  return is_3d() ? fmt::format("({}, {}, {})", number % width, row % height, row / height)
                 : fmt::format("({}, {})", number % width, row);
}

}  // namespace myxo
