#include "sim/agents/formats/exports.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/agents/engine/arrays.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/plane_formats.hpp"
#include "sim/files/rle3.hpp"

namespace myxo::agents {
namespace {

const Parameter* life_rule_of(const Model& model) {
  const auto found = std::ranges::find(model.params, types::life_rule, type_of_parameter);
  return found != model.params.end() ? &*found : nullptr;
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
  const bool is_slope = model.planes.find(part) == nullptr;
  std::vector<std::string> formats = model.find_breed(part)
                                         ? std::vector<std::string>{".csv"}
                                         : plane_extensions(/*exact_only=*/is_slope || model.is_3d);
  if (!is_slope && life_rule_of(model) != nullptr) formats.emplace_back(".rle3");
  if (std::ranges::count(formats, extension_of(file)) == 0) {
    throw Error::input(place, fmt::format("{} can be written as {}", part, join_as_list(formats, "or")));
  }
}

void export_part(const Model& model, const Parameters& parameters, WorldState& state, const std::string& name,
                 const Path& file) {
  check_export(model, name, file);
  const std::string part = lower_case(trim(name));
  if (const auto breed = model.find_breed(part))
    return write_agent_table(file, model.breeds[*breed], state.populations[*breed].read(), model.is_3d);
  Array array = read_array(model, state, part);
  const Raster raster{state.planes.size(), std::move(array.values)};
  if (extension_of(file) == ".rle3")
    return write_rle3(file, raster, parameters.get<std::string>(life_rule_of(model)->name));
  plane_format_of(file).write(file, raster, array.type);
}

}  // namespace myxo::agents
