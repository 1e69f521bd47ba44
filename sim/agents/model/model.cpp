#include "sim/agents/model/model.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <locale>

#include "base/text.hpp"

namespace myxo::agents {
namespace {

std::string type_name(std::string_view breed) {
  std::string type;
  for (const std::string_view word : split(breed, '_')) {
    if (!word.empty())
      type.append(1, std::toupper(word.front(), std::locale::classic())).append(word.substr(1));
  }
  return type;
}

// A scene that extends another may add to it, so a misspelt name would quietly declare something new.
// A name that is numbered, or that the rules use, is taken to be meant.
void refuse_misspelling(const std::string& name, const Place& place, std::string_view table,
                        const std::vector<std::string>& known, const std::vector<Token>& code) {
  const auto mentions = [&](const Token& token) { return token.text.starts_with(name); };
  if (std::isdigit(static_cast<unsigned char>(name.back())) != 0 || std::ranges::any_of(code, mentions) ||
      !nearest_name(name, known))
    return;
  throw Error::input(place, fmt::format("there is no {} '{}'", table.substr(0, table.size() - 1), name),
                     suggest(name, known));
}

// Fields, layers and breeds share one set of names, since `--load` and `--set` take any of them.
std::vector<std::string> take_names(const SceneFile& file, const std::string& table,
                                    const std::vector<Token>& code, std::set<std::string>& taken) {
  std::vector<std::string> names;
  for (const auto& [name, place] : file.names_in(table)) {
    check_name(name, place);
    if (file.is_extension(place)) refuse_misspelling(name, place, table, names, code);
    if (!taken.insert(name).second)
      throw Error::input(place, fmt::format("the name '{}' is already in use", name));
    if (names.size() == most_of_a_kind)
      throw Error::input(place, fmt::format("a model may have {} {}", most_of_a_kind, table));
    names.push_back(name);
  }
  return names;
}

SceneNames names_declared_by(const Model& model, const Parameters& parameters) {
  SceneNames declared{.field_count = model.planes.count(PlaneKind::field)};
  for (const PlaneInfo& plane : model.planes.visible()) {
    if (plane.kind != PlaneKind::walls) declared.names.insert(plane.name);
  }
  for (const std::string& name : model.params) {
    declared.names.insert(name);
    for (const std::string& choice : parameters.at(name).choices)
      declared.names.insert(fmt::format("{}_{}", name, choice));
  }
  const auto note_ints = [&](const std::string& owner, const std::vector<StateVariable>& variables) {
    for (const StateVariable& variable : variables) {
      if (std::holds_alternative<std::int64_t>(variable.initial_value))
        declared.ints.insert(owner + variable.name);
    }
  };
  note_ints("", model.globals);
  for (const Breed& breed : model.breeds) {
    declared.breed_types.insert(breed.type);
    note_ints(breed.type + ".", breed.state);
  }
  return declared;
}

Breed read_breed(SceneFile& file, const std::string& name) {
  Breed breed{name, type_name(name)};
  const std::string table = "breeds." + name;
  breed.state = read_variables(file, table + ".state");
  for (const char* own : {"id", "heading"}) {
    if (const Setting* setting = file.first(table + ".state." + own))
      throw Error::input(setting->place, fmt::format("every agent already has '{}'", own));
  }
  if (const Setting* rounds = file.take(table + ".rounds")) {
    const auto* count = std::get_if<std::int64_t>(&rounds->value());
    if (count == nullptr || *count < 1 || *count > 100) {
      throw Error::input(rounds->place, "rounds must be a whole number from 1 to 100");
    }
    breed.rounds = static_cast<int>(*count);
  }
  return breed;
}

}  // namespace

void check_name(const std::string& name, const Place& place) {
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name.front())) == 0 ||
      !std::ranges::all_of(name, is_name_character)) {
    throw Error::input(place, fmt::format("'{}' cannot be a name", name),
                       "Start with a letter, and use only a to z, digits and _.");
  }
  if (RuleText::prefixed(name) == name || name == "field_count" || name == "double") {
    throw Error::input(place, fmt::format("'{}' is a word of the rule language", name),
                       "Choose another name.");
  }
}

Model::Model(SceneFile& file, Parameters& parameters)
    : title(file.take_text("title", Path(file.place().file).stem())), about(file.take_text("about")) {
  const Setting* rules_file = file.take("rules");
  const std::vector<Token> code = rules_file != nullptr
                                      ? read_tokens(rules_file->path(), rules_file->read_named_file())
                                      : std::vector<Token>();
  std::set<std::string> taken{"walls",  "world", "view", "patch", "vec",
                              "colour", "vec4",  "quat", "mat4",  "picture"};
  std::vector<PlaneRegistry::Field> fields;
  for (const std::string& name : take_names(file, "fields", code, taken))
    fields.push_back({name, file.first("fields." + name + ".drop") != nullptr});
  const std::vector<std::string> layers = take_names(file, "layers", code, taken);
  planes = PlaneRegistry(fields, layers);
  for (const std::string& name : take_names(file, "breeds", code, taken))
    breeds.push_back(read_breed(file, name));
  globals = read_variables(file, "globals");
  for (const auto& [name, place] : file.names_in("load")) {
    if (const Setting* setting = file.take("load." + name))
      loads.push_back({name, setting->path(), setting->place});
  }

  declare_parameters(*this, file, parameters);
  if (rules_file != nullptr) text = RuleText(rules_file->path(), code, names_declared_by(*this, parameters));
  declare_later_parameters(*this, parameters);
  const Setting* phase_list = file.take("phases");
  apply_settings(*this, file, parameters);
  if (fields.empty() && layers.empty() && breeds.empty()) {
    throw Error::input(file.place(), "the scene has no fields, layers or breeds",
                       "Declare some, or begin with a line such as: extends = \"diffusion\"");
  }
  find_rules(*this, phase_list, parameters);
  correct_effects(*this, parameters, phase_list != nullptr ? phase_list->place : file.place());
  for (int breed = 0; breed < std::ssize(breeds); ++breed) {
    if (!has_births(breed)) parameters.remove(breeds[breed].name + ".limit");
  }
}

bool Model::can_halt(const Parameters& parameters) const {
  return std::ranges::any_of(phases, [&](const Phase& phase) {
    if (!phase.rule || !phase.is_active(parameters)) return false;
    const Rule& rule = rules[*phase.rule];
    return rule.halts || (rule.makes_claims() && rules[breeds[rule.breed].settle.value()].halts);
  });
}

bool Model::has_births(int breed) const {
  return std::ranges::any_of(rules, [&](const Rule& rule) {
    const auto found = rule.access.find(breed);
    return found != rule.access.end() && found->second.has_births();
  });
}

std::vector<std::string> Model::part_names() const {
  std::vector<std::string> names = planes.visible_names();
  for (const Breed& breed : breeds) names.push_back(breed.name);
  return names;
}

std::optional<int> Model::find_breed(std::string_view name) const {
  const auto breed = std::ranges::find(breeds, name, &Breed::name);
  return breed == breeds.end() ? std::nullopt : std::optional(static_cast<int>(breed - breeds.begin()));
}

std::uint32_t starting_count(const Parameters& parameters, const Breed& breed) {
  if (parameters.at(breed.name + ".count").in_force)
    return parameters.get<std::int64_t>(breed.name + ".count");
  const Size size = parameters.get<Size>("world.size");
  const double count = std::round(parameters.get<double>(breed.name + ".density") * size.width * size.height);
  if (count > most_agents) {
    throw Error::input({}, fmt::format("{}.density comes to {:.0f} agents, and a breed may have {}",
                                       breed.name, count, most_agents));
  }
  return static_cast<std::uint32_t>(count);
}

}  // namespace myxo::agents
