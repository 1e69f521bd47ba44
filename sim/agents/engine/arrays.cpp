#include "sim/agents/engine/arrays.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

// In the order of Slope.
constexpr std::array slope_suffixes{"direction", "min_direction", "gradient_x", "gradient_y"};

enum AgentColumn : std::uint8_t {
  column_of_id,
  column_of_x,
  column_of_y,
  column_of_heading,
  first_variable_column
};

std::vector<std::string> column_names(const Breed& breed) {
  std::vector<std::string> names{breed.name + ".id", breed.name + ".x", breed.name + ".y",
                                 breed.name + ".heading"};
  for (const StateVariable& variable : breed.state) names.push_back(breed.name + ".state." + variable.name);
  return names;
}

std::optional<std::size_t> index_among(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
}

// Returns the breed and the column that `name` means.
std::pair<int, std::size_t> find_column(const Model& model, const std::string& name) {
  if (const std::optional<int> breed = model.find_breed(split(name, '.').front())) {
    if (const auto column = index_among(column_names(model.breeds[*breed]), name)) return {*breed, *column};
  }
  throw unknown_array(name, array_names(model));
}

ElementType type_of_column(const Breed& breed, std::size_t column) {
  if (column < first_variable_column)
    return column == column_of_id ? ElementType::int32 : ElementType::float64;
  constexpr std::array by_type{ElementType::uint8, ElementType::int32, ElementType::float32};
  return by_type.at(types_of(breed.state).at(column - first_variable_column));
}

double value_in_column(const HostAgents& agents, const Breed& breed, std::size_t column, std::size_t slot) {
  const Body& body = agents.bodies[slot];
  if (column == column_of_id) return body.id;
  if (column == column_of_heading) return body.heading / units_in_a_degree;
  if (column < first_variable_column) return (column == column_of_x ? body.x : body.y) / units_in_a_cell;
  const std::size_t variable = column - first_variable_column;
  return from_word(agents.state[(slot * breed.state.size()) + variable], breed.state[variable]);
}

void set_in_column(HostAgents& agents, const Breed& breed, std::size_t column, std::size_t slot,
                   double value) {
  Body& body = agents.bodies[slot];
  if (column == column_of_heading) {
    body.heading = static_cast<unsigned>(std::llround(std::fmod(value, 360) * units_in_a_degree));
  } else if (column < first_variable_column) {
    (column == column_of_x ? body.x : body.y) = static_cast<unsigned>(value * units_in_a_cell);
  } else {
    const std::size_t variable = column - first_variable_column;
    const bool is_float = std::holds_alternative<double>(breed.state[variable].initial_value);
    agents.state[(slot * breed.state.size()) + variable] =
        to_word(is_float ? Value(value) : Value(static_cast<std::int64_t>(value)));
  }
}

void require_below(const std::string& name, const Array& array, int end) {
  const auto outside =
      std::ranges::find_if(array.values, [&](double value) { return value < 0 || value >= end; });
  if (outside == array.values.end()) return;
  throw Error::input({}, fmt::format("value {} of {} is {}, and must be from 0 to under {}",
                                     outside - array.values.begin(), name, *outside, end));
}

std::vector<std::size_t> shape_of(const Planes& planes) {
  return {static_cast<std::size_t>(planes.size().height), static_cast<std::size_t>(planes.size().width)};
}

Error read_only(const std::string& name) {
  return Error::input({}, fmt::format("{} can be read, but not written", name));
}

}  // namespace

std::vector<std::string> slope_names(const Model& model) {
  std::vector<std::string> names;
  for (const PlaneInfo& field : model.planes.fields()) {
    for (const char* suffix : slope_suffixes) names.push_back(field.name + "." + suffix);
  }
  return names;
}

std::vector<std::string> array_names(const Model& model) {
  std::vector<std::string> names = model.planes.visible_names();
  std::ranges::copy(slope_names(model), std::back_inserter(names));
  for (const Breed& breed : model.breeds) std::ranges::copy(column_names(breed), std::back_inserter(names));
  return names;
}

Array read_array(const Model& model, WorldState& state, const std::string& name) {
  Planes& planes = state.planes;
  const auto copy_of = [&](const Plane& plane) {
    return Array{plane.type, shape_of(planes), Planes::read(plane)};
  };
  if (const PlaneInfo* plane = model.planes.find(name)) return copy_of(planes.plane(*plane));
  if (const auto slope = index_among(slope_names(model), name)) {
    return copy_of(planes.slopes(model.planes.fields()[*slope / slope_suffixes.size()],
                                 static_cast<Slope>(*slope % slope_suffixes.size())));
  }
  const auto [number, column] = find_column(model, name);
  const Breed& breed = model.breeds[number];
  const HostAgents agents = state.populations[number].read();
  Array array{type_of_column(breed, column), {agents.bodies.size()}};
  for (const std::size_t slot : agents.order_of_ids())
    array.values.push_back(value_in_column(agents, breed, column, slot));
  return array;
}

void write_array(const Model& model, WorldState& state, const std::string& name, const Array& array) {
  if (const PlaneInfo* plane = model.planes.find(name)) {
    check_array(name, array, plane->type(), shape_of(state.planes));
    if (plane->kind == PlaneKind::walls) require_below(name, array, 2);
    return state.planes.write(*plane, array.values);
  }
  if (index_among(slope_names(model), name)) throw read_only(name);
  const auto [number, column] = find_column(model, name);
  if (column == column_of_id) throw read_only(name);
  const Breed& breed = model.breeds[number];
  Population& population = state.populations[number];
  const ElementType type = type_of_column(breed, column);
  check_array(name, array, type, {population.count()});
  if (column == column_of_x) require_below(name, array, state.planes.size().width);
  if (column == column_of_y) require_below(name, array, state.planes.size().height);
  if (type == ElementType::uint8) require_below(name, array, 2);

  HostAgents agents = population.read();
  auto value = array.values.begin();
  for (const std::size_t slot : agents.order_of_ids()) set_in_column(agents, breed, column, slot, *value++);
  if (breed.one_per_patch) require_one_per_patch(breed, agents);
  population.replace(agents);
}

}  // namespace myxo::agents
