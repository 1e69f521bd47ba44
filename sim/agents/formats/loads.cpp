#include "sim/agents/formats/loads.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/npy.hpp"
#include "sim/files/picture.hpp"

namespace myxo::agents {
namespace {

// In the order of Slope.
constexpr std::array slope_names{"direction", "min_direction", "gradient_x", "gradient_y"};

std::vector<double> load_picture(const Path& file, PlaneId id, Size size, double white) {
  const bool is_walls = id.type == ElementType::uint8;
  Raster raster = is_walls ? scaled_keeping_dark(read_picture(file, 1), size)
                           : scaled_smoothly(read_picture(file, 0), size);
  for (double& value : raster.values) {
    value = is_walls                        ? (value < 0.5 ? 1 : 0)
            : id.type == ElementType::int32 ? std::round(value * white)
                                            : value * white;
  }
  return std::move(raster.values);
}

std::vector<double> load_array(const Path& file, PlaneId id, Size size) {
  std::vector<double> values = read_npy(file, size).values;
  const bool is_layer = id.type == ElementType::int32;
  for (std::size_t i = 0; i < values.size(); ++i) {
    double& value = values[i];
    if (!(std::abs(value) <= (is_layer ? static_cast<double>(INT32_MAX) : FLT_MAX)) ||
        (is_layer && value != std::floor(value))) {
      throw Error::input(
          {file}, fmt::format("cell ({}, {}) holds {}, which is not a {} number of 32 bits", i % size.width,
                              i / size.width, value, is_layer ? "whole" : "finite"));
    }
    if (id.type == ElementType::uint8) value = value != 0 ? 1 : 0;
  }
  return values;
}

// Walls are black on white. Other planes run from black at 0, or their least if lower, to white at their
// most.
Raster as_picture(Raster raster, ElementType type) {
  const auto [least, most] = std::ranges::minmax(raster.values);
  const double low = std::min(least, 0.0);
  for (double& value : raster.values) {
    value = type == ElementType::uint8 ? 1 - value : most > low ? (value - low) / (most - low) : 0;
  }
  return raster;
}

}  // namespace

Loads read_loads(const Model& model, const Parameters& parameters) {
  const Size size = parameters.get<Size>("world.size");
  Loads loads;
  for (const Override& load : model.loads) {
    const std::string name = lower_case(trim(load.name));
    const Path file = load.text;
    if (const auto breed = model.find_breed(name)) {
      loads.breeds[*breed] = read_agent_table(file, model.breeds[*breed], size);
    } else if (const auto id = model.find_plane(name)) {
      const double white = id->type == ElementType::uint8 ? 1 : parameters.number(name + ".brush");
      loads.planes.emplace_back(*id, extension_of(file) == ".npy" ? load_array(file, *id, size)
                                                                  : load_picture(file, *id, size, white));
    } else {
      throw Error::input(load.place, fmt::format("there is no field, layer or breed '{}'", name),
                         suggest(name, model.part_names()));
    }
  }
  return loads;
}

void check_export(const Model& model, const std::string& name, const Path& file) {
  const Place place{fmt::format("--export {}={}", name, file.string())};
  const std::string part = lower_case(trim(name));
  std::vector<std::string> names = model.part_names();
  for (const Field& field : model.fields) {
    for (const char* slope : slope_names) names.push_back(field.name + "." + slope);
  }
  if (std::ranges::count(names, part) == 0) {
    throw Error::input(place, fmt::format("there is no field, layer or breed '{}'", part),
                       suggest(part, names));
  }
  std::vector<std::string> formats{model.find_breed(part) ? ".csv" : ".npy"};
  if (model.find_plane(part)) formats.emplace_back(".png");
  if (std::ranges::count(formats, extension_of(file)) == 0) {
    throw Error::input(place, fmt::format("{} can be written as {}", part, join(formats, " or ")));
  }
}

void export_part(const Model& model, World& world, const std::string& name, const Path& file) {
  check_export(model, name, file);
  const std::string part = lower_case(trim(name));
  if (const auto breed = model.find_breed(part)) {
    write_agent_table(file, model.breeds[*breed], world.populations[*breed].read());
    return;
  }
  const auto words = split(part, '.');
  const PlaneId id = model.find_plane(words.front()).value_or(PlaneId{});
  const auto slope = static_cast<Slope>(std::ranges::find(slope_names, words.back()) - slope_names.begin());
  const Raster raster{
      world.ground.plan().size,
      Planes::read(words.size() == 1 ? world.ground.plane(id) : world.ground.slopes(id.index, slope))};
  if (extension_of(file) == ".npy") {
    write_npy(file, raster, id.type);
  } else {
    write_grey_png(file, as_picture(raster, id.type));
  }
}

}  // namespace myxo::agents
