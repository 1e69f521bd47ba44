#include "sim/agents/language/emit/rule_source.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/agents/language/emit/declarations.hpp"

namespace myxo::agents {
namespace {

using Role = Rule::Role;

const char* launcher_of(const Rule& rule) {
  if (rule.breed == whole_world) return "world";
  if (rule.role == Role::measure) return "measure";
  if (rule.role == Role::colour) return rule.breed == patches ? "patch_colour" : "colour";
  return rule.breed == patches ? "patch" : "agent";
}

// A launcher is the text of a kernel that calls one rule. This fills in its placeholders.
void add_launcher(Source& source, const Model& model, RuleId id) {
  const Rule& rule = model.rules[id];
  std::string view_parameters;
  std::string open_views;
  for (const int breed : rule.breed_views) {
    view_parameters += fmt::format(
        ", GLOBAL const uint4* RESTRICT bodies{0}, GLOBAL const uint* RESTRICT state{0}"
        ", GLOBAL const uint* RESTRICT starts{0}, GLOBAL uint* life_events{0}, GLOBAL uint* bids{0}"
        ", GLOBAL uint* gifts{0}, GLOBAL uint* sprouts{0}, Bins bins{0}",
        breed);
    // A rule that only sprouts a breed cannot reach any of its agents.
    open_views += fmt::format("OPEN_VIEW({}, {:d}); ", breed, rule.access.at(breed).searches());
  }
  const auto flag = [](bool value) { return value ? "1" : "0"; };
  const std::initializer_list<std::pair<std::string_view, std::string>> placeholders = {
      {"VIEW_PARAMETERS", view_parameters},
      {"OPEN_VIEWS", open_views},
      {"RULE_NUMBER", std::to_string(id)},
      {"FIRST_LINE", std::to_string(rule.line)},
      {"IS_DEFINED", flag(!rule.function.empty())},
      {"IS_SETTLING", flag(rule.role == Role::settle)},
      {"IS_MEASURING", flag(rule.role == Role::measure)},
      {"BUILDS_WALLS", flag(rule.role == Role::build_walls)},
      {"OF_PATCHES", flag(rule.breed == patches)},
      {"MAKES_CLAIMS", flag(rule.makes_claims())},
      {"SETS_FIELDS", flag(rule.sets_fields)},
      {"BREED", rule.breed >= 0 ? RuleText::prefixed(model.breeds[rule.breed].type) : ""},
      {"RULE", RuleText::prefixed(rule.function)},
      {"KERNEL_NAME", kernel_name(model, id)}};
  const std::string path = fmt::format("sim/agents/language/emit/launchers/{}.cl", launcher_of(rule));
  std::string text(embedded(path));
  for (const auto& [name, value] : placeholders) text = replace_all(std::move(text), name, value);
  source.append(path, text);
}

// core.cl comes first, as the others use it. `Source` leaves out a file that it has already included.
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
    source.append("model", "#undef " + RuleText::prefixed(function));
  source.append(rules_label, model.text.code());
  for (RuleId id = 0; id < model.rules.size(); ++id) add_launcher(source, model, id);
  return source;
}

}  // namespace myxo::agents
