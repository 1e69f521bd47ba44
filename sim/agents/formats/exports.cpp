#include "sim/agents/formats/exports.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/agents/engine/arrays.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/npy.hpp"
#include "sim/files/picture.hpp"

namespace myxo::agents {
namespace {

// Walls are black on white. Other planes run from black at 0, or at their least value if that is lower, to
// white at their greatest.
Raster as_picture(Raster raster, ElementType type) {
  const auto [least, most] = std::ranges::minmax(raster.values);
  const double low = std::min(least, 0.0);
  for (double& value : raster.values) {
    value = type == ElementType::uint8 ? 1 - value : most > low ? (value - low) / (most - low) : 0;
  }
  return raster;
}

}  // namespace

void check_export(const Model& model, const std::string& name, const Path& file) {
  const Place place{fmt::format("--export {}={}", name, file.string())};
  const std::string part = lower_case(trim(name));
  std::vector<std::string> names = model.part_names();
  std::ranges::copy(slope_names(model), std::back_inserter(names));
  if (std::ranges::count(names, part) == 0) {
    throw Error::input(place, fmt::format("there is no field, layer or breed '{}'", part),
                       suggest(part, names));
  }
  std::vector<std::string> formats{model.find_breed(part) ? ".csv" : ".npy"};
  if (model.planes.find(part) != nullptr) formats.emplace_back(".png");
  if (std::ranges::count(formats, extension_of(file)) == 0) {
    throw Error::input(place, fmt::format("{} can be written as {}", part, join(formats, " or ")));
  }
}

void export_part(const Model& model, WorldState& state, const std::string& name, const Path& file) {
  check_export(model, name, file);
  const std::string part = lower_case(trim(name));
  if (const auto breed = model.find_breed(part))
    return write_agent_table(file, model.breeds[*breed], state.populations[*breed].read());
  Array array = read_array(model, state, part);
  const Raster raster{state.planes.size(), std::move(array.values)};
  if (extension_of(file) == ".npy") {
    write_npy(file, raster, array.type);
  } else {
    write_grey_png(file, as_picture(raster, array.type));
  }
}

}  // namespace myxo::agents
