#include "sim/agents/language/tree/tree.hpp"

#include <array>

namespace myxo::agents {

const Expression* Expression::root() const {
  if (kind == Kind::member || kind == Kind::element) return operands.front().root();
  return kind == Kind::variable || kind == Kind::parameter ? this : nullptr;
}

const EntryPoint* Rules::find(std::string_view name) const {
  const auto found = std::ranges::find(entry_points, name, &EntryPoint::name);
  return found != entry_points.end() ? &*found : nullptr;
}

void Rules::declare_plain_agents(std::span<const BreedDeclaration> breeds, const Space& space) {
  for (const BreedDeclaration& breed : breeds) {
    std::vector<Member> variables(breed.state.size());
    std::ranges::transform(breed.state, variables.begin(),
                           [](const StateVariable& it) { return Member{it.name, type_of_state(it)}; });
    agents.push_back(types.agent(breed.type, static_cast<int>(agents.size()), space.body, variables));
  }
}

const Type* type_of_parameter(const Parameter& parameter) {
  const Value& value = parameter.value;
  if (parameter.free_text) return types::life_rule;
  if (const auto* numbers = std::get_if<Numbers>(&value)) {
    // In the order of the shapes. A matrix of any other size is in the table of parameters.
    const std::array shapes{types::vector, Space::of(true).vector, types::vec4, types::quat,
                            types::mat4,   types::nothing};
    return shapes.at(static_cast<std::size_t>(numbers->shape));
  }
  if (std::holds_alternative<Picture>(value)) return types::picture;
  if (std::holds_alternative<Colour>(value)) return types::colour;
  return std::holds_alternative<double>(value) ? types::real : types::integer;
}

const Type* type_of_state(const StateVariable& variable) {
  if (std::holds_alternative<bool>(variable.initial_value)) return types::boolean;
  return std::holds_alternative<double>(variable.initial_value) ? types::real : types::integer;
}

}  // namespace myxo::agents
