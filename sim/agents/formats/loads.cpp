#include "sim/agents/formats/loads.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/npy.hpp"
#include "sim/files/picture.hpp"

namespace myxo::agents {
namespace {

std::vector<double> load_picture(const Path& file, PlaneKind kind, Size size, double white) {
  const bool is_walls = kind == PlaneKind::walls;
  Raster raster = is_walls ? scaled_keeping_dark(read_picture(file, 1), size)
                           : scaled_smoothly(read_picture(file, 0), size);
  for (double& value : raster.values) {
    value = is_walls                   ? (value < 0.5 ? 1 : 0)
            : kind == PlaneKind::layer ? std::round(value * white)
                                       : value * white;
  }
  return std::move(raster.values);
}

std::vector<double> load_array(const Path& file, PlaneKind kind, Size size) {
  std::vector<double> values = read_npy(file, size).values;
  const bool is_layer = kind == PlaneKind::layer;
  for (std::size_t i = 0; i < values.size(); ++i) {
    double& value = values[i];
    if (!(std::abs(value) <= (is_layer ? static_cast<double>(INT32_MAX) : FLT_MAX)) ||
        (is_layer && value != std::floor(value))) {
      throw Error::input(
          {file}, fmt::format("cell ({}, {}) holds {}, which is not a {} number of 32 bits", i % size.width,
                              i / size.width, value, is_layer ? "whole" : "finite"));
    }
    if (kind == PlaneKind::walls) value = value != 0 ? 1 : 0;
  }
  return values;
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
    } else if (const PlaneInfo* plane = model.planes.find(name)) {
      const double white = plane->kind == PlaneKind::walls ? 1 : parameters.number(name + ".brush");
      loads.planes.emplace_back(plane, extension_of(file) == ".npy"
                                           ? load_array(file, plane->kind, size)
                                           : load_picture(file, plane->kind, size, white));
    } else {
      throw Error::input(load.place, fmt::format("there is no field, layer or breed '{}'", name),
                         suggest(name, model.part_names()));
    }
  }
  return loads;
}

}  // namespace myxo::agents
