#include "sim/agents/look/creature_thumbnail.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

namespace myxo::agents {
namespace {

constexpr double thumbnail_room = 84;  // The most rows that the creature takes.
// A creature with a radius below this is made of single cells, which should stay square.
constexpr double least_smooth_radius = 5;

std::array<std::uint32_t, CreatureCells::full + 1> colours_of_levels(const Parameters& parameters,
                                                                     int brightest) {
  const auto colour = [&](const std::string& name) { return parameters.get<Colour>(name).linear(); };
  const glm::vec3 ground = colour("view.ground");
  const glm::vec3 faint = colour(std::string(field_of_creatures) + ".haze");
  const glm::vec3 strong = colour(std::string(field_of_creatures) + ".colour");
  std::array<std::uint32_t, CreatureCells::full + 1> colours{};
  for (int level = 0; level <= CreatureCells::full; ++level) {
    const float share = std::min(static_cast<float>(level) / static_cast<float>(brightest), 1.0F);
    const glm::vec3 light =
        glm::mix(ground, blend_perceptually(faint, strong, share), std::min(1.5F * share, 1.0F));
    colours.at(level) = glm::packUnorm4x8(glm::vec4(glm::convertLinearToSRGB(light), 1));
  }
  return colours;
}

}  // namespace

// A small creature keeps a pixel for each cell, since the window enlarges a picture smoothly.
Picture creature_thumbnail(const Creature& creature, const Parameters& parameters) {
  CreatureCells cells = CreatureCells::decode(creature.cells);
  if (creature.is_3d()) cells = flattened(cells);
  const auto rows_needed = [&] { return std::max<double>(cells.size.height, cells.size.width * 9.0 / 16); };
  const double fitting = thumbnail_room / rows_needed();
  const double enlarged =
      creature.rule.radius < least_smooth_radius ? std::min(std::floor(fitting), 12.0) : 1;
  cells = oriented(cells, {.scale = fitting < 1 ? fitting : enlarged});

  const int units = static_cast<int>(std::ceil(rows_needed() * 1.2 / 9));
  const Size size{16 * units, 9 * units};
  const auto colours = colours_of_levels(parameters, std::max<int>(std::ranges::max(cells.levels), 1));
  auto pixels = std::make_shared<std::vector<std::uint32_t>>();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      pixels->push_back(colours.at(
          cells.at(x - ((size.width - cells.size.width) / 2), y - ((size.height - cells.size.height) / 2))));
  }
  return {.size = size, .pixels = pixels};
}

}  // namespace myxo::agents
