#include "sim/agents/rule_source.hpp"

#include <algorithm>
#include <bit>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

using Role = Rule::Role;

// What the compiler is told the rules' file is called, since a real path may hold any character.
constexpr std::string_view rules_label = "model_rules";

std::string name_of(std::string_view name) {
  return RuleText::prefixed(name);
}

std::string_view type_of(const Value& value) {
  if (std::holds_alternative<double>(value)) return "float";
  return std::holds_alternative<Colour>(value) ? "rule_Colour" : "int";
}

std::string declare_world(const Model& model, const Parameters& parameters) {
  std::string code = fmt::format("#define FIELD_COUNT {}\n#define LAYER_COUNT {}\n", model.fields.size(),
                                 model.layers.size());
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
  code += fmt::format("FUNCTION int deposit_plane_of(int field) {{ return {}-1; }}\n", deposit_planes);

  std::string members;
  for (const std::string& name : model.params) {
    const Parameter& parameter = parameters.at(name);
    members += fmt::format("{} {}; ", type_of(parameter.value), name_of(name));
    code += fmt::format("#define HAS_{} 1\n", name_of(name));
    for (std::size_t i = 0; i < parameter.choices.size(); ++i)
      declare(name + "_" + parameter.choices[i], std::to_string(i));
  }
  return code + fmt::format("typedef struct {{ {}int end; }} Params;\n", members);
}

std::string declare_breed(const Breed& breed, std::size_t number) {
  std::string members;
  std::string loads;
  std::string stores;
  for (std::size_t i = 0; i < breed.state.size(); ++i) {
    const Value& value = breed.state[i].first_value;
    const bool is_float = std::holds_alternative<double>(value);
    const std::string member = name_of(breed.state[i].name);
    const std::string word = fmt::format("state[index * {} + {}]", breed.state.size(), i);
    members += fmt::format("{} {}; ", std::holds_alternative<bool>(value) ? "bool" : type_of(value), member);
    loads += fmt::format("self.{} = {}({}); ", member, is_float ? "float_from" : "(int)", word);
    stores += is_float
                  ? fmt::format("{} = bits_of(checked_value(w, self.{}, fault_bad_state, 0)); ", word, member)
                  : fmt::format("{} = (uint)self.{}; ", word, member);
  }
  return fmt::format(R"(
typedef struct {{ Body body; {1}}} rule_{0};
enum {{ number_of_{0} = {4} }};
FUNCTION rule_{0} load_{0}(GLOBAL const uint4* bodies, GLOBAL const uint* state, size_t index) {{
  rule_{0} self; self.body = load_body(bodies, index); {2}return self;
}}
FUNCTION void store_{0}(World* w, GLOBAL uint4* bodies, GLOBAL uint* state, size_t index, rule_{0} self) {{
  store_body(bodies, index, self.body); {3}
}}
)",
                     breed.type, members, loads, stores, number);
}

void add_launcher(Source& source, const Model& model, RuleId id) {
  const Rule& rule = model.rules[id];
  const std::string path = fmt::format("sim/agents/launchers/{}.cl", rule.role == Role::colour    ? "colour"
                                                                     : rule.role == Role::measure ? "measure"
                                                                     : rule.breed == patches      ? "patch"
                                                                                                  : "agent");
  const auto flag = [](bool value) { return value ? "1" : "0"; };
  const std::initializer_list<std::pair<std::string_view, std::string>> words = {
      {"KERNEL_NAME", kernel_name(id)},
      {"FIRST_LINE", std::to_string(rule.line)},
      {"IS_DEFINED", flag(!rule.function.empty())},
      {"IS_SETTLING", flag(rule.role == Role::settle)},
      {"BUILDS_WALLS", flag(rule.role == Role::build_walls)},
      {"OF_PATCHES", flag(rule.breed == patches)},
      {"MAKES_CLAIMS", flag(rule.makes_claims)},
      {"SETS_FIELDS", flag(rule.sets_fields)},
      {"BREED", rule.breed == patches ? "" : model.breeds[rule.breed].type},
      {"RULE", name_of(rule.function)}};
  std::string text(embedded(path));
  for (const auto& [word, value] : words) text = replace_all(std::move(text), word, value);
  source.append(path, text);
}

// Every name that the rules could have meant.
std::vector<std::string> vocabulary(const Model& model) {
  std::vector<std::string> names = model.text.function_names();
  for (const std::string& name : model.plane_names()) names.push_back(name);
  names.insert(names.end(), model.params.begin(), model.params.end());
  for (const Breed& breed : model.breeds) {
    for (const StateVariable& variable : breed.state) names.push_back(variable.name);
  }
  for (const std::string& word : language_words()) names.push_back(word);
  return names;
}

std::string advice_for(const Model& model, std::string_view complaint) {
  const std::size_t open = complaint.find_first_of("'\"");
  const auto says = [&](const char* words) { return complaint.find(words) != std::string_view::npos; };
  if (open == std::string_view::npos ||
      !(says("undefined") || says("undeclared") || says("implicit") || says("no member"))) {
    return {};
  }
  const auto quoted = split(complaint, complaint[open]);
  // NVRTC names the struct first and the member last.
  const std::string_view name = says("has no member") && quoted.size() > 3 ? quoted[3] : quoted[1];
  const std::vector<std::string> known = vocabulary(model);
  const auto nearest = nearest_name(name, known);
  return nearest && *nearest != name ? suggest(name, known) : "";
}

}  // namespace

std::vector<std::string> language_words() {
  std::vector<std::string> names;
  constexpr std::string_view word = "#define rule_";
  for (const std::string_view line : split(embedded("sim/agents/language.cl"), '\n')) {
    if (line.starts_with(word))
      names.emplace_back(line.substr(word.size(), line.find_first_of("( ", word.size()) - word.size()));
  }
  return names;
}

std::string kernel_name(RuleId rule) {
  return fmt::format("launch_rule{}", rule);
}

Source rule_source(const Model& model, const Parameters& parameters) {
  Source source("sim/agents/splat.cl");
  source.append("model", declare_world(model, parameters)).include("sim/agents/language.cl");
  for (std::size_t i = 0; i < model.breeds.size(); ++i)
    source.append("model", declare_breed(model.breeds[i], i));
  // A model's own function hides a word of the language, so that new words never break old models.
  for (const std::string& function : model.text.function_names())
    source.append("model", "#undef " + name_of(function));
  source.append(rules_label, model.text.code());
  for (RuleId id = 0; id < model.rules.size(); ++id) add_launcher(source, model, id);
  return source;
}

std::uint32_t to_word(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    return std::abs(*number) < 1e-30 ? 0 : std::bit_cast<std::uint32_t>(static_cast<float>(*number));
  }
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<std::uint32_t>(*whole);
  return std::get<bool>(value) ? 1 : 0;
}

std::vector<std::uint32_t> pack_params(const Model& model, const Parameters& parameters) {
  std::vector<std::uint32_t> words;
  for (const std::string& name : model.params) {
    const Value& value = parameters.at(name).value;
    if (const auto* colour = std::get_if<Colour>(&value)) {
      for (int part = 0; part < 3; ++part) words.push_back(to_word(double{colour->linear()[part]}));
    } else {
      words.push_back(std::holds_alternative<std::string>(value) ? parameters.choice(name) : to_word(value));
    }
  }
  words.push_back(0);
  return words;
}

// NVRTC writes "FILE(3): error: WHAT", PoCL "error: FILE:3:9: WHAT", and other clangs "FILE:3:9: error:
// WHAT".
Error explain_log(const Model& model, const std::string& log) {
  for (const std::string_view line : split(log, '\n')) {
    const std::size_t at = line.find(rules_label);
    const std::size_t start = line.find(": ", at);
    if (start == std::string_view::npos || line.find("error") == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + rules_label.size() + 1);
    const int number = parse_number<int>(rest.substr(0, rest.find_first_of(":)"))).value_or(0);
    const std::string complaint =
        replace_all(replace_all(std::string(line.substr(start + 2)), "error: ", ""), "rule_", "");
    return Error::input({model.text.file(), number}, complaint, advice_for(model, complaint));
  }
  return Error::input({model.text.file()}, "the rules do not compile:\n" + replace_all(log, "rule_", ""));
}

}  // namespace myxo
