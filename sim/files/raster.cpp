#include "sim/files/raster.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace myxo {

std::optional<Size> Size::parse(std::string_view text) {
  const std::string plain = replace_all(lower_case(text), "×", "x");
  const auto sides = split(plain, 'x');
  const auto width = parse_number<int>(sides.front());
  const auto height = parse_number<int>(sides.back());
  if (sides.size() != 2 || !width || !height) return std::nullopt;
  return Size{*width, *height};
}

std::string Size::text() const {
  return fmt::format("{}x{}", width, height);
}

}  // namespace myxo
