#include "sim/agents/formats/loads.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/plane_formats.hpp"
#include "sim/parameters/picture_parameters.hpp"

namespace myxo::agents {
namespace {

double full_value(const PlaneInfo& plane, const Parameters& parameters) {
  return plane.kind == PlaneKind::walls ? 1 : parameters.number(plane.name + ".brush");
}

// Words and pictures go on top of a file that is loaded into the same plane.
void add_pictures(Loads& loads, const PlaneInfo& plane, const Parameters& parameters) {
  const std::vector<PlacedPicture> pictures = pictures_for(parameters, plane.name);
  if (pictures.empty()) return;
  const Size size = parameters.get<Size>("world.size");
  const Coverage coverage =
      coverage_of(pictures, size, plane.kind == PlaneKind::walls ? Shrinking::strongest : Shrinking::average);
  std::vector<double>& values = loaded_values(loads, plane, size);
  const double full = full_value(plane, parameters);
  const Slices slices = slices_of_pictures(size);
  coverage.for_each_cell([&](std::size_t x, std::size_t y, int covered) {
    const double amount = full * covered / Coverage::full;
    for (std::size_t z = slices.first; z < slices.first + slices.count; ++z) {
      double& value = values[(((z * size.height) + y) * size.width) + x];
      value = std::max(value, plane.kind == PlaneKind::field ? amount : std::round(amount));
    }
  });
}

}  // namespace

std::vector<double>& loaded_values(Loads& loads, const PlaneInfo& plane, Size size) {
  for (auto& [filled, values] : std::views::reverse(loads.planes)) {
    if (filled == &plane) return values;
  }
  return loads.planes.emplace_back(&plane, std::vector<double>(size.cells())).second;
}

Loads read_loads(const Model& model, const Parameters& parameters) {
  const Size size = parameters.get<Size>("world.size");
  Loads loads;
  for (const Override& load : model.loads) {
    const std::string name = lower_case(trim(load.name));
    const Path file = load.text;
    if (const auto breed = model.find_breed(name)) {
      loads.breeds[*breed] = read_agent_table(file, model.breeds[*breed], size);
    } else if (const PlaneInfo* plane = model.planes.find(name)) {
      const double white = full_value(*plane, parameters);
      loads.planes.emplace_back(plane, plane_format_of(file).read(file, {plane->type(), size, white}));
    } else {
      throw Error::input(load.place, fmt::format("there is no field, layer or breed '{}'", name),
                         suggest(name, model.part_names()));
    }
  }
  for (const PlaneInfo& plane : model.planes.visible()) add_pictures(loads, plane, parameters);
  for (int breed = 0; breed < std::ssize(model.breeds); ++breed) {
    if (const auto pictures = pictures_for(parameters, model.breeds[breed].name); !pictures.empty())
      loads.pictures[breed] = coverage_of(pictures, size);
  }
  return loads;
}

}  // namespace myxo::agents
