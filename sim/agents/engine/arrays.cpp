#include "sim/agents/engine/arrays.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

// In the order of Slope.
constexpr std::array slope_suffixes{"direction", "min_direction", "gradient_x", "gradient_y", "gradient_z"};

std::vector<Slope> slopes_of(const Model& model) {
  using enum Slope;
  return model.is_3d ? std::vector{gradient_x, gradient_y, gradient_z}
                     : std::vector{maximum, minimum, gradient_x, gradient_y};
}

std::vector<std::string> column_names(const Breed& breed, bool is_3d) {
  std::vector<std::string> names = body_columns(is_3d);
  for (const StateVariable& variable : breed.state) names.push_back("state." + variable.name);
  for (std::string& name : names) name.insert(0, breed.name + ".");
  return names;
}

std::optional<std::size_t> index_among(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
}

// One value of each agent of a breed.
class AgentColumn {
 public:
  AgentColumn(const Model& model, const std::string& name) : is_3d_(model.is_3d) {
    const std::optional<int> number = model.find_breed(split(name, '.').front());
    const auto column =
        number ? index_among(column_names(model.breeds[*number], is_3d_), name) : std::nullopt;
    if (!column) throw unknown_array(name, array_names(model));
    breed = *number;
    state_ = model.breeds[breed].state;
    const std::vector<std::string> own = body_columns(is_3d_);
    if (*column < own.size()) {
      of_body = own[*column];
    } else {
      variable_ = *column - own.size();
    }
  }

  ElementType type() const {
    if (!of_body.empty()) return of_body == "id" ? ElementType::int32 : ElementType::float64;
    constexpr std::array by_type{ElementType::uint8, ElementType::int32, ElementType::float32};
    return by_type.at(types_of(state_).at(variable_));
  }

  double value(const HostAgents& agents, std::size_t slot) const {
    if (of_body.empty())
      return from_word(agents.state[(slot * state_.size()) + variable_], state_[variable_]);
    return of_body == "id" ? agents.bodies[slot].id : agents.bodies[slot].column(of_body, is_3d_);
  }

  void set(HostAgents& agents, std::size_t slot, double value) const {
    Body& body = agents.bodies[slot];
    if (of_body.empty()) {
      const bool is_float = std::holds_alternative<double>(state_[variable_].initial_value);
      agents.state[(slot * state_.size()) + variable_] =
          to_word(is_float ? Value(value) : Value(static_cast<std::int64_t>(value)));
    } else if (of_body.size() == 1) {
      body.set_position(of_body, value);
    } else {
      glm::dvec3 angles = body.angles(is_3d_);
      angles[index_of_angle(of_body)] = std::fmod(value, 360);
      body.set_angles(angles);
    }
  }

  int breed = 0;
  std::string of_body;  // One of `body_columns`, or empty for a variable.

 private:
  bool is_3d_;
  std::vector<StateVariable> state_;
  std::size_t variable_ = 0;
};

void require_below(const std::string& name, const Array& array, int end) {
  const auto outside =
      std::ranges::find_if(array.values, [&](double value) { return value < 0 || value >= end; });
  if (outside == array.values.end()) return;
  throw Error::input({}, fmt::format("value {} of {} is {}, and must be from 0 to under {}",
                                     outside - array.values.begin(), name, *outside, end));
}

Error read_only(const std::string& name) {
  return Error::input({}, fmt::format("{} can be read, but not written", name));
}

}  // namespace

std::vector<std::string> slope_names(const Model& model) {
  std::vector<std::string> names;
  for (const PlaneInfo& field : model.planes.fields()) {
    for (const Slope slope : slopes_of(model))
      names.push_back(field.name + "." + slope_suffixes.at(static_cast<std::size_t>(slope)));
  }
  return names;
}

std::vector<std::string> array_names(const Model& model) {
  std::vector<std::string> names = model.planes.visible_names();
  std::ranges::copy(slope_names(model), std::back_inserter(names));
  for (const Breed& breed : model.breeds)
    std::ranges::copy(column_names(breed, model.is_3d), std::back_inserter(names));
  return names;
}

Array read_array(const Model& model, WorldState& state, const std::string& name) {
  Planes& planes = state.planes;
  const auto copy_of = [&](const Plane& plane) {
    return Array{plane.type, planes.size().shape(), Planes::read(plane)};
  };
  if (const PlaneInfo* plane = model.planes.find(name)) return copy_of(planes.plane(*plane));
  if (const auto slope = index_among(slope_names(model), name)) {
    const std::vector<Slope> kinds = slopes_of(model);
    return copy_of(planes.slopes(model.planes.fields()[*slope / kinds.size()], kinds[*slope % kinds.size()]));
  }
  const AgentColumn column(model, name);
  const HostAgents agents = state.populations[column.breed].read();
  Array array{column.type(), {agents.bodies.size()}};
  for (const std::size_t slot : agents.order_of_ids()) array.values.push_back(column.value(agents, slot));
  return array;
}

void write_array(const Model& model, WorldState& state, const std::string& name, const Array& array) {
  if (const PlaneInfo* plane = model.planes.find(name)) {
    check_array(name, array, plane->type(), state.planes.size().shape());
    if (plane->kind == PlaneKind::walls) require_below(name, array, 2);
    return state.planes.write(*plane, array.values);
  }
  if (index_among(slope_names(model), name)) throw read_only(name);
  const AgentColumn column(model, name);
  if (column.of_body == "id") throw read_only(name);
  const Breed& breed = model.breeds[column.breed];
  Population& population = state.populations[column.breed];
  check_array(name, array, column.type(), {population.count()});
  if (const int side = side_along(column.of_body, state.planes.size())) require_below(name, array, side);
  if (column.type() == ElementType::uint8) require_below(name, array, 2);

  HostAgents agents = population.read();
  auto value = array.values.begin();
  for (const std::size_t slot : agents.order_of_ids()) column.set(agents, slot, *value++);
  if (breed.one_per_patch) require_one_per_patch(breed, agents, state.planes.size());
  population.replace(agents);
}

}  // namespace myxo::agents
