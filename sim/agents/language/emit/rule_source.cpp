#include "sim/agents/language/emit/rule_source.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/agents/engine/globals.hpp"
#include "sim/agents/engine/packed_params.hpp"

namespace myxo::agents {
namespace {

using Role = Rule::Role;

std::string name_of(std::string_view name) {
  return RuleText::prefixed(name);
}

// By kind.
constexpr std::array type_names{"bool", "int", "float"};

std::string declare_world(const Model& model) {
  const GlobalWords at(model);
  std::string code;
  for (const auto& [name, value] :
       std::initializer_list<std::pair<const char*, std::size_t>>{{"FIELD_COUNT", model.fields.size()},
                                                                  {"LAYER_COUNT", model.layers.size()},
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
  for (std::size_t i = 0; i < model.fields.size(); ++i) {
    declare(model.fields[i].name, std::to_string(i));
    deposit_planes += fmt::format("field == {} ? {} : ", i, model.fields[i].deposit_plane);
  }
  for (std::size_t i = 0; i < model.layers.size(); ++i)
    declare(model.layers[i], fmt::format("first_layer + {}", i));
  std::string state_words;
  for (std::size_t i = 0; i < model.breeds.size(); ++i)
    state_words += fmt::format("breed == {} ? {} : ", i, model.breeds[i].state.size());
  return code + fmt::format(
                    "FUNCTION int deposit_plane_of(int field) {{ return {}-1; }}\n"
                    "FUNCTION uint state_words_of(int breed) {{ return {}0; }}\n",
                    deposit_planes, state_words);
}

// What `global`, `measure` and `give` find by name.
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
  *other = slot == NO_SLOT ? nobody : load_{0}(w->crowds[{4}].bodies, w->crowds[{4}].state, slot);
  return slot != NO_SLOT;
}}
)",
                     name_of(breed.type), members, loads, stores, number);
}

const char* launcher_of(const Rule& rule) {
  if (rule.breed == whole_world) return "world";
  if (rule.role == Role::measure) return "measure";
  if (rule.role == Role::colour) return rule.breed == patches ? "patch_colour" : "colour";
  return rule.breed == patches ? "patch" : "agent";
}

void add_launcher(Source& source, const Model& model, RuleId id) {
  const Rule& rule = model.rules[id];
  std::string view_parameters;
  std::string open_views;
  for (const int breed : rule.breed_views) {
    view_parameters += fmt::format(
        ", GLOBAL const uint4* RESTRICT bodies{0}, GLOBAL const uint* RESTRICT state{0}, GLOBAL const uint* "
        "RESTRICT starts{0}, "
        "GLOBAL uint* fates{0}, GLOBAL uint* bids{0}, GLOBAL uint* gifts{0}, GLOBAL uint* sprouts{0}, Bins "
        "bins{0}",
        breed);
    // Of a breed that it only sprouts, a rule can reach no agent.
    open_views += fmt::format("OPEN_CROWD({}, {:d}); ", breed, rule.access.at(breed).looks());
  }
  const auto flag = [](bool value) { return value ? "1" : "0"; };
  const std::initializer_list<std::pair<std::string_view, std::string>> words = {
      {"CROWD_PARAMETERS", view_parameters},
      {"OPEN_CROWDS", open_views},
      {"RULE_NUMBER", std::to_string(id)},
      {"FIRST_LINE", std::to_string(rule.line)},
      {"IS_DEFINED", flag(!rule.function.empty())},
      {"IS_SETTLING", flag(rule.role == Role::settle)},
      {"IS_MEASURING", flag(rule.role == Role::measure)},
      {"BUILDS_WALLS", flag(rule.role == Role::build_walls)},
      {"OF_PATCHES", flag(rule.breed == patches)},
      {"MAKES_CLAIMS", flag(rule.makes_claims())},
      {"SETS_FIELDS", flag(rule.sets_fields)},
      {"BREED", rule.breed >= 0 ? name_of(model.breeds[rule.breed].type) : ""},
      {"RULE", name_of(rule.function)},
      {"KERNEL_NAME", kernel_name(model, id)}};
  const std::string path = fmt::format("sim/agents/language/emit/launchers/{}.cl", launcher_of(rule));
  std::string text(embedded(path));
  for (const auto& [word, value] : words) text = replace_all(std::move(text), word, value);
  source.append(path, text);
}

// The core comes first.
std::vector<std::string_view> language_files() {
  std::vector<std::string_view> paths{"sim/agents/language/words/core.cl"};
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("sim/agents/language/words/")) paths.push_back(file.path);
  }
  return paths;
}

}  // namespace

std::map<std::string, std::string> language_words() {
  std::map<std::string, std::string> words;
  constexpr std::string_view opening = "#define rule_";
  for (const std::string_view path : language_files()) {
    for (std::string_view line : split(embedded(path), '\n')) {
      if (!line.starts_with(opening)) continue;
      line.remove_prefix(opening.size());
      const std::size_t end = line.find_first_of("( ");
      words.emplace(line.substr(0, end), line[end] == '(' ? line.substr(end, line.find(')') + 1 - end) : "");
    }
  }
  return words;
}

std::string kernel_name(const Model& model, RuleId rule) {
  return fmt::format("rule{}_{:.32}", rule, model.rules[rule].function);
}

Source rule_source(const Model& model, const Parameters& parameters) {
  Source source("sim/agents/look/splat.cl");
  source.append("model", declare_world(model)).append("model", declare_params(model, parameters));
  for (const std::string_view path : language_files()) source.include(path);
  source.append("model", declare_variables(model));
  for (std::size_t i = 0; i < model.breeds.size(); ++i)
    source.append("model", declare_breed(model.breeds[i], i));
  // A model's own function hides a word of the language, so that new words never break old models.
  for (const std::string& function : model.text.function_names())
    source.append("model", "#undef " + name_of(function));
  source.append(rules_label, model.text.code());
  for (RuleId id = 0; id < model.rules.size(); ++id) add_launcher(source, model, id);
  return source;
}

}  // namespace myxo::agents
