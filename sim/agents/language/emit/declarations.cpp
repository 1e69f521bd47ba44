#include "sim/agents/language/emit/declarations.hpp"

#include "sim/agents/model/global_layout.hpp"

namespace myxo::agents {
namespace {

std::string name_of(std::string_view name) {
  return RuleText::prefixed(name);
}

// By the type of a variable.
constexpr std::array type_names{"bool", "int", "float"};

std::string_view kernel_type_of(const Value& value) {
  // In the order of the shapes.
  constexpr std::array shapes{"rule_Vec", "rule_Vec4", "rule_Quat", "rule_Mat4"};
  if (const auto* numbers = std::get_if<Numbers>(&value))
    return shapes.at(static_cast<std::size_t>(numbers->shape));
  if (std::holds_alternative<Picture>(value)) return "rule_Picture";
  if (std::holds_alternative<Colour>(value)) return "rule_Colour";
  return std::holds_alternative<double>(value) ? "float" : "int";
}

}  // namespace

std::string declare_params(const Model& model, const Parameters& parameters) {
  std::string code = "#include \"sim/agents/language/runtime/param_types.cl\"\n";
  std::string members;
  int pictures = 0;
  for (const std::string& name : model.params) {
    const Parameter& parameter = parameters.at(name);
    members += fmt::format("{} {}; ", kernel_type_of(parameter.value), RuleText::prefixed(name));
    code += fmt::format("#define HAS_{} 1\n", RuleText::prefixed(name));
    for (std::size_t i = 0; i < parameter.choices.size(); ++i) {
      code += fmt::format("enum {{ {0} = {1} }};\n#define HAS_{0} 1\n",
                          RuleText::prefixed(name + "_" + parameter.choices[i]), i);
    }
    if (std::holds_alternative<Picture>(parameter.value)) ++pictures;
  }
  // C has no empty struct.
  return code + fmt::format("#define PICTURE_COUNT {}\ntypedef struct {{ {}}} Params;\n", pictures,
                            members.empty() ? "int unused; " : members);
}

std::string declare_world(const Model& model) {
  const GlobalLayout at(model);
  std::string code;
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::size_t>>{
           {"FIELD_COUNT", model.planes.fields().size()},
           {"LAYER_COUNT", model.planes.layers().size()},
           {"BREED_COUNT", model.breeds.size()},
           {"GLOBAL_COUNT", model.globals.size()},
           {"FIRST_COUNT", at.first_count},
           {"FIRST_MEASURE", at.first_measure},
           {"MEASURED_WORD", at.measured},
           {"HALT_WORD", at.halt},
           {"FIRST_SUM", at.first_sum}}) {
    code += fmt::format("#define {} {}\n", name, value);
  }
  const auto declare = [&](std::string_view name, const std::string& value) {
    code += fmt::format("enum {{ {0} = {1} }};\n#define HAS_{0} 1\n", name_of(name), value);
  };
  std::string deposit_planes;
  for (const PlaneInfo& field : model.planes.fields()) {
    declare(field.name, std::to_string(field.index));
    deposit_planes += fmt::format("field == {} ? {} : ", field.index, field.deposit_plane);
  }
  for (const PlaneInfo& layer : model.planes.layers())
    declare(layer.name, fmt::format("first_layer + {}", layer.index));
  std::string state_words;
  for (std::size_t i = 0; i < model.breeds.size(); ++i)
    state_words += fmt::format("breed == {} ? {} : ", i, model.breeds[i].state.size());
  return code + fmt::format(
                    "FUNCTION int deposit_plane_of(int field) {{ return {}-1; }}\n"
                    "FUNCTION uint state_words_of(int breed) {{ return {}0; }}\n",
                    deposit_planes, state_words);
}

std::string declare_variables(const Model& model) {
  std::string code;
  const std::vector<std::uint32_t> types = types_of(model.globals);
  for (std::size_t i = 0; i < types.size(); ++i) {
    const std::string name = name_of(model.globals[i].name);
    code += types[i] == type_float
                ? fmt::format("DECLARE_FLOAT_GLOBAL({}, {})\n", name, i)
                : fmt::format("DECLARE_WHOLE_GLOBAL({}, {}, {})\n", type_names.at(types[i]), name, i);
  }
  for (std::size_t i = 0; i < model.measures.size(); ++i)
    code += fmt::format("enum {{ measure_{} = {} }};\n", name_of(model.measures[i].first), i);
  std::map<std::string, std::string> places;
  for (std::size_t breed = 0; breed < model.breeds.size(); ++breed) {
    const std::vector<StateVariable>& state = model.breeds[breed].state;
    const std::vector<std::uint32_t> state_kinds = types_of(state);
    for (std::size_t i = 0; i < state.size(); ++i)
      places[state[i].name] += fmt::format("breed == {} ? {} : ", breed, (4 * i) + state_kinds[i]);
  }
  for (const auto& [name, choice] : places)
    code += fmt::format("FUNCTION uint variable_{}(int breed) {{ return {}0; }}\n", name_of(name), choice);
  return code;
}

std::string declare_breed(const Breed& breed, std::size_t number) {
  std::string members;
  std::string loads;
  std::string stores;
  const std::vector<std::uint32_t> types = types_of(breed.state);
  for (std::size_t i = 0; i < breed.state.size(); ++i) {
    const bool is_float = types[i] == type_float;
    const std::string member = name_of(breed.state[i].name);
    const std::string word = fmt::format("state[index * {} + {}]", breed.state.size(), i);
    members += fmt::format("{} {}; ", type_names.at(types[i]), member);
    loads += fmt::format("self.{} = {}({}); ", member, is_float ? "float_from" : "(int)", word);
    stores += is_float
                  ? fmt::format("{} = bits_of(checked_value(w, self.{}, fault_bad_state, 0)); ", word, member)
                  : fmt::format("{} = (uint)self.{}; ", word, member);
  }
  return fmt::format(R"(
typedef struct {{ Body body; uint slot_plus_one; char (*breed_tag)[{4} + 1]; {1}}} {0};
enum {{ number_of_{0} = {4} }};
FUNCTION {0} load_{0}(GLOBAL const uint4* bodies, GLOBAL const uint* state, size_t index) {{
  {0} self; self.body = load_body(bodies, index); self.slot_plus_one = index + 1; {2}return self;
}}
FUNCTION void store_{0}(World* w, GLOBAL uint4* bodies, GLOBAL uint* state, size_t index, {0} self) {{
  store_body(bodies, index, self.body); {3}
}}
FUNCTION bool fetch_{0}(World* w, uint slot, {0}* other) {{
  {0} nobody = ALL_ZERO;
  *other = slot == NO_SLOT ? nobody : load_{0}(w->breed_views[{4}].bodies, w->breed_views[{4}].state, slot);
  return slot != NO_SLOT;
}}
)",
                     name_of(breed.type), members, loads, stores, number);
}

}  // namespace myxo::agents
