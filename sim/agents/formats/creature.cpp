#include "sim/agents/formats/creature.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/text.hpp"

namespace myxo::agents {
namespace {

// In the order of kn and gn, which count from 1. Growth has only the first three.
constexpr std::array<std::string_view, 4> shape_names{"polynomial", "exponential", "flat", "stairs"};

int number_of_shape(const Parameters& parameters, const char* name, int count) {
  const auto& chosen = parameters.get<std::string>(name);
  const int number = static_cast<int>(std::ranges::find(shape_names, chosen) - shape_names.begin()) + 1;
  return number <= count ? number : 0;
}

template <class Type>
bool has_parameter(const Parameters& parameters, const char* name) {
  const Parameter* parameter = parameters.find(name);
  return parameter != nullptr && std::holds_alternative<Type>(parameter->value);
}

// An endless chain is saved from one edge of its world to the other, and joins up only in a world as long.
bool joins_up(const CreatureCells& cells, bool across) {
  const int length = across ? cells.size.width : cells.size.height;
  if (length < 64 || !std::has_single_bit(static_cast<unsigned>(length))) return false;
  return std::ranges::all_of(std::array{0, length - 1}, [&](int end) {
    int sum = 0;
    for (int i = 0; i < std::max(cells.size.width, cells.size.height); ++i)
      sum += across ? cells.at(end, i) : cells.at(i, end);
    return sum > 2 * CreatureCells::full;
  });
}

}  // namespace

CreatureRule CreatureRule::of(const Parameters& parameters) {
  std::vector<double> peaks = parameters.get<Numbers>("peaks").parts;
  peaks.resize(std::clamp<std::int64_t>(parameters.get<std::int64_t>("rings"), 1, std::ssize(peaks)));
  return {.radius = parameters.get<double>("radius"),
          .slowness = parameters.get<double>("slowness"),
          .centre = parameters.get<double>("centre"),
          .width = parameters.get<double>("width"),
          .peaks = peaks,
          .ring_shape = number_of_shape(parameters, "ring_shape", 4),
          .growth_shape = number_of_shape(parameters, "growth_shape", 3)};
}

std::vector<std::pair<std::string, Value>> CreatureRule::values_for(const Parameters& parameters) const {
  Numbers padded = parameters.get<Numbers>("peaks");
  if (peaks.size() > padded.parts.size())
    throw Error::input(
        {}, fmt::format("it has {} rings, and the model allows {}", peaks.size(), padded.parts.size()));
  std::fill(std::ranges::copy(peaks, padded.parts.begin()).out, padded.parts.end(), 0);
  std::vector<std::pair<std::string, Value>> values{
      {"radius", radius},
      {"slowness", slowness},
      {"centre", centre},
      {"width", width},
      {"rings", static_cast<std::int64_t>(peaks.size())},
      {"peaks", padded},
      {"ring_shape", std::string(shape_names.at(ring_shape - 1))},
      {"growth_shape", std::string(shape_names.at(growth_shape - 1))}};
  for (const auto& [name, value] : values) parameters.at(name).checked(value, {});
  return values;
}

double Creature::scale_in(const Parameters& parameters) const {
  return code.starts_with('~') ? 1 : parameters.get<double>("radius") / rule.radius;
}

Size Creature::suitable_world() const {
  const CreatureCells decoded = CreatureCells::decode(cells);
  const auto [width, height] = decoded.size.sides();
  // The published ones were found in a cube of 64, and the endless sheets among them join up only there.
  if (is_3d()) {
    const auto side =
        static_cast<int>(std::bit_ceil<unsigned>(std::max({width, height, decoded.size.depth, 64})));
    return {side, side, side};
  }
  const double room = std::max(1.5 * std::max(width, height), 40.0) + (3 * rule.radius);
  const int units = static_cast<int>(std::ceil(room / 36));
  return {joins_up(decoded, true) ? width : 64 * units, joins_up(decoded, false) ? height : 36 * units};
}

bool takes_creatures(const PlaneRegistry& planes, const Parameters& parameters) {
  const auto is_number = [&](const char* name) { return has_parameter<double>(parameters, name); };
  return planes.find(field_of_creatures, PlaneKind::field) != nullptr &&
         std::ranges::all_of(std::array{"radius", "slowness", "centre", "width"}, is_number) &&
         has_parameter<std::int64_t>(parameters, "rings") && has_parameter<Numbers>(parameters, "peaks") &&
         has_parameter<std::string>(parameters, "ring_shape") &&
         has_parameter<std::string>(parameters, "growth_shape");
}

}  // namespace myxo::agents
