#include "sim/files/life_rule_3d.hpp"

#include <fmt/core.h>

#include <bit>
#include <cctype>

#include "base/text.hpp"

namespace myxo {
namespace {

constexpr int most_neighbours = 26;

Error mistake_in_3d_rule(const Place& place, const std::string& cause) {
  return Error::input(
      place, cause,
      "A rule is 3D, the counts for survival, a slash, the counts for birth, and perhaps F, C, E or "
      "H, as in 3D5..7/6 or 3D1,2/1,3F.");
}

std::uint32_t counts_in_list(std::string_view list, int most, const Place& place) {
  std::uint32_t counts = 0;
  if (list.empty()) return counts;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t dots = item.find("..");
    const std::optional<int> first = parse_number<int>(item.substr(0, dots));
    const std::optional<int> last =
        dots == std::string_view::npos ? first : parse_number<int>(item.substr(dots + 2));
    if (!first || !last || *first < 0 || *first > *last)
      throw mistake_in_3d_rule(place, fmt::format("'{}' is no count of neighbours", first_bytes(item, 40)));
    if (*last > most)
      throw mistake_in_3d_rule(
          place, fmt::format("a cell has {} neighbours in this rule, so it cannot count {}", most, *last));
    for (int count = *first; count <= *last; ++count) counts |= 1U << count;
  }
  return counts;
}

// Three or more counts in a row become a range.
std::string list_of_counts(std::uint32_t counts) {
  std::vector<std::string> items;
  while (counts != 0) {
    const int first = std::countr_zero(counts);
    const int length = std::countr_one(counts >> first);
    items.push_back(length == 1 ? std::to_string(first)
                                : fmt::format("{}{}{}", first, length == 2 ? "," : "..", first + length - 1));
    counts &= ~0U << (first + length);
  }
  return join(items, ",");
}

}  // namespace

LifeRule3d LifeRule3d::parse(std::string_view text, const Place& place) {
  const std::string bare = replace_all(lower_case(trim(text)), " ", "");
  const std::size_t slash = bare.find('/');
  if (!bare.starts_with("3d") || slash == std::string::npos)
    throw mistake_in_3d_rule(
        place, fmt::format("'{}' is no rule of Life in three dimensions", first_bytes(text, 40)));
  LifeRule3d rule;
  std::string births = bare.substr(slash + 1);
  if (std::string_view("fvceh").find(bare.back()) != std::string_view::npos) {
    rule.letter = bare.back() == 'v' ? 'F' : static_cast<char>(std::toupper(bare.back()));
    births.pop_back();
  }
  const int most = std::popcount(rule.neighbours());
  rule.survival = counts_in_list(bare.substr(2, slash - 2), most, place);
  rule.birth = counts_in_list(births, most, place);
  if ((rule.birth & 1U) != 0) throw mistake_in_3d_rule(place, "a cell cannot be born with 0 neighbours");
  return rule;
}

std::string LifeRule3d::text() const {
  return fmt::format("3D{}/{}{}", list_of_counts(survival), list_of_counts(birth), letter);
}

std::uint32_t LifeRule3d::neighbours() const {
  std::uint32_t bits = 0;
  for (int bit = 0; bit <= most_neighbours; ++bit) {
    const int x = (bit % 3) - 1;
    const int y = (bit / 3 % 3) - 1;
    const int z = (bit / 9) - 1;
    const int axes = (x * x) + (y * y) + (z * z);
    const bool counts = letter == "F"   ? axes == 1
                        : letter == "E" ? axes == 2
                        : letter == "C" ? axes == 3
                        : letter == "H" ? axes == 1 || (axes == 2 && x + y + z == 0)
                                        : axes > 0;
    if (counts) bits |= 1U << bit;
  }
  return bits;
}

}  // namespace myxo
