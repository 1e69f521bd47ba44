#include "sim/parameters/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace myxo {
namespace {

struct Traits {
  std::size_t count;
  std::string_view description;
};

// In the order of Numbers::Shape.
constexpr std::array<Traits, 5> traits{{{2, "2 numbers, such as 1,0"},
                                        {3, "3 numbers, such as 1,0,0"},
                                        {4, "4 numbers, such as 1,0,0,1"},
                                        {4, "a quaternion's x, y, z and w, such as 0,0,0,1"},
                                        {16, "16 numbers, row by row"}}};

}  // namespace

std::optional<Numbers> Numbers::parse(std::string_view text, const Numbers& like) {
  const std::string bare = replace_all(replace_all(std::string(text), "[", " "), "]", " ");
  Numbers numbers{like.shape, {}, like.rows, like.columns};
  for (const std::string_view part : split(bare, ',')) {
    const auto number = parse_number<double>(part);
    if (!number) return std::nullopt;
    numbers.parts.push_back(*number);
  }
  if (like.shape == Shape::vec3 && numbers.parts.size() == 2) numbers.parts.push_back(0);
  return numbers.is_complete() ? std::optional(numbers) : std::nullopt;
}

// The text has no spaces, so that a shell takes it as one word.
std::string Numbers::text() const {
  std::string result;
  for (const double part : parts) result += fmt::format("{}{}", result.empty() ? "" : ",", part);
  return result;
}

std::string Numbers::description() const {
  if (shape != Shape::matrix) return std::string(traits.at(static_cast<std::size_t>(shape)).description);
  return rows == 0 ? fmt::format("{} numbers", columns) : fmt::format("{} rows of {} numbers", rows, columns);
}

bool Numbers::is_complete() const {
  if (shape == Shape::matrix) return std::ssize(parts) == std::max(rows, 1) * columns;
  return parts.size() == traits.at(static_cast<std::size_t>(shape)).count;
}

std::optional<Numbers> Numbers::normalised() const {
  double largest = 0;
  for (const double part : parts) largest = std::max(largest, std::abs(part));
  if (largest == 0) return std::nullopt;
  // The parts are divided by the largest before they are squared, so that tiny ones do not underflow.
  double squares = 0;
  for (const double part : parts) squares += (part / largest) * (part / largest);
  const double length = std::sqrt(squares);
  if (std::abs((length * largest) - 1) < 2e-7) return *this;
  // A float holds only seven digits. Adding zero turns a negative zero into a positive one.
  Numbers unit = *this;
  for (double& part : unit.parts) part = (std::round(part / largest / length * 1e7) / 1e7) + 0.0;
  return unit;
}

}  // namespace myxo
