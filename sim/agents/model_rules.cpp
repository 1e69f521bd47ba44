// Finds the functions that the engine is to call, and checks that each does only what its role allows.

#include <algorithm>

#include "base/text.hpp"
#include "sim/agents/model.hpp"

namespace myxo {
namespace {

using Role = Rule::Role;

class RuleFinder {
 public:
  explicit RuleFinder(Model& model) : model_(model), text_(model.text) {}

  std::optional<RuleId> add_if_defined(const std::string& name, Role role, int breed) {
    const RuleFunction* function = text_.find(name);
    return function != nullptr ? std::optional(add(*function, role, breed)) : std::nullopt;
  }

  // A rule is for whatever its first parameter is.
  RuleId add(const RuleFunction& function, Role role) {
    const std::string first = function.parameter_types.empty() ? "" : function.parameter_types.front();
    const auto breed =
        std::ranges::find_if(model_.breeds, [&](const Breed& it) { return it.type + "*" == first; });
    return add(function, role,
               breed == model_.breeds.end() ? patches : static_cast<int>(breed - model_.breeds.begin()));
  }

 private:
  RuleId add(const RuleFunction& function, Role role, int breed) {
    check_heading(function, role, breed);
    const auto uses = [&](const char* word) {
      return text_.find(word) == nullptr && text_.reaches(function.name, word);
    };
    const auto allow_only_if = [&](bool allowed, std::initializer_list<const char*> words,
                                   const char* where) {
      for (const char* word : words) {
        if (!allowed && uses(word))
          refuse(function, fmt::format("{} uses {}, which is only for {}", function.name, word, where));
      }
    };
    const bool acts = role == Role::act || role == Role::settle;
    const bool changes = acts || role == Role::set_up;
    allow_only_if(changes, {"deposit", "deposit_at", "add_to_layer"}, "rules that set up or act");
    allow_only_if(changes && breed == patches, {"set_field", "set_layer"}, "a patch's own rule");
    allow_only_if(acts && breed != patches, {"claim"}, "an agent's phase");
    allow_only_if(role == Role::colour, {"field_colour"}, "colour rules");
    if (uses("claim") && role == Role::act && !model_.breeds[breed].settle) {
      const Breed& owner = model_.breeds[breed];
      refuse(function,
             fmt::format("{} uses claim, so the model needs: void {}_settle({}* self, World* w, bool won)",
                         function.name, owner.name, owner.type));
    }
    model_.rules.push_back({role, breed, function.name, function.line, uses("head_count"), uses("claim"),
                            uses("add_to_layer") || uses("set_layer"), uses("set_field")});
    return model_.rules.size() - 1;
  }

  void check_heading(const RuleFunction& function, Role role, int breed) const {
    const std::string returns = role == Role::build_walls ? "bool"
                                : role == Role::measure   ? "float"
                                : role == Role::colour    ? "Colour"
                                                          : "void";
    std::vector<std::string> types{breed == patches ? "Patch" : model_.breeds[breed].type + "*", "World*"};
    if (role == Role::settle) types.emplace_back("bool");
    if (function.returns == returns && function.parameter_types == types) return;
    refuse(function, fmt::format("this rule must be declared as: {} {}({} self, World* w{})", returns,
                                 function.name, types.front(), role == Role::settle ? ", bool won" : ""));
  }

  [[noreturn]] void refuse(const RuleFunction& function, const std::string& cause) const {
    throw Error::input({text_.file(), function.line}, cause);
  }

  Model& model_;
  const RuleText& text_;
};

// "NAME", "NAME when PARAMETER" or "NAME unless PARAMETER".
Phase read_phase(std::string_view line, const Place& place, Model& model, const Parameters& parameters) {
  auto words = split(line, ' ');
  std::erase(words, "");
  const std::string link = words.size() == 3 ? lower_case(words[1]) : "";
  if (words.size() != 1 && link != "when" && link != "unless") {
    throw Error::input(place,
                       fmt::format("the phase '{}' is not RULE, RULE when FLAG or RULE unless FLAG", line));
  }
  Phase phase{.condition = link.empty() ? "" : lower_case(words[2]), .wanted = link != "unless"};
  if (!link.empty() && !std::holds_alternative<bool>(parameters.at(phase.condition, place).value)) {
    throw Error::input(place, fmt::format("{} must be true or false to choose a phase", phase.condition));
  }
  if (lower_case(words[0]) == "diffuse") return phase;

  const RuleFunction* function = model.text.find(words[0]);
  if (function == nullptr) {
    std::vector<std::string> known = model.text.function_names();
    known.emplace_back("diffuse");
    throw Error::input(place, fmt::format("the rules have no function '{}'", words[0]),
                       suggest(words[0], known));
  }
  phase.rule = RuleFinder(model).add(*function, Role::act);
  return phase;
}

void read_phases(Model& model, const Setting& list, const Parameters& parameters) {
  if (list.values.size() > 250) throw Error::input(list.place, "a model may have 250 phases");
  for (const std::string& line : list.texts())
    model.phases.push_back(read_phase(line, list.place, model, parameters));
  if (!model.fields.empty() &&
      std::ranges::all_of(model.phases, [](const Phase& phase) { return phase.rule.has_value(); })) {
    throw Error::input(list.place,
                       "the phases lack \"diffuse\", in which the fields take their deposits and spread");
  }
}

void add_usual_phases(Model& model) {
  RuleFinder finder(model);
  for (int breed = 0; breed < std::ssize(model.breeds); ++breed) {
    if (const auto rule = finder.add_if_defined(model.breeds[breed].name + "_step", Role::act, breed)) {
      model.phases.push_back({rule});
    }
  }
  if (const auto rule = finder.add_if_defined("patch_step", Role::act, patches))
    model.phases.push_back({rule});
  model.phases.emplace_back();
}

// A rule with a slip in its name would never run, and nothing would say why.
void refuse_misspelt_rules(const Model& model) {
  std::vector<std::string> usual{"patch_wall", "patch_setup", "patch_step"};
  for (const Breed& breed : model.breeds) {
    for (const char* role : {"_setup", "_step", "_settle", "_colour"}) usual.push_back(breed.name + role);
  }
  for (const std::string& name : model.text.function_names()) {
    const auto uses_it = [&](const Rule& rule) {
      return rule.function == name || (!rule.function.empty() && model.text.reaches(rule.function, name));
    };
    if (std::ranges::count(usual, name) > 0 || std::ranges::any_of(model.rules, uses_it)) continue;
    const auto nearest = nearest_name(name, usual);
    if (!nearest || edit_distance(lower_case(name), *nearest) > 2 || model.text.find(*nearest) != nullptr)
      continue;
    throw Error::input({model.text.file(), model.text.find(name)->line},
                       fmt::format("nothing calls {}", name), suggest(name, usual));
  }
}

}  // namespace

void find_rules(Model& model, const Setting* phase_list, const Parameters& parameters) {
  RuleFinder finder(model);
  model.build_walls = finder.add_if_defined("patch_wall", Role::build_walls, patches);
  model.set_up_patches = finder.add_if_defined("patch_setup", Role::set_up, patches);
  for (int number = 0; number < std::ssize(model.breeds); ++number) {
    Breed& breed = model.breeds[number];
    breed.set_up = finder.add_if_defined(breed.name + "_setup", Role::set_up, number);
    breed.settle = finder.add_if_defined(breed.name + "_settle", Role::settle, number);
    breed.colour = model.rules.size();
    if (!finder.add_if_defined(breed.name + "_colour", Role::colour, number))
      model.rules.push_back({Role::colour, number});
  }
  if (phase_list != nullptr) {
    read_phases(model, *phase_list, parameters);
  } else {
    add_usual_phases(model);
  }
  constexpr std::string_view measure = "measure_";
  for (const std::string& name : model.text.function_names()) {
    if (name.starts_with(measure)) {
      model.measures.emplace_back(name.substr(measure.size()),
                                  finder.add(*model.text.find(name), Role::measure));
    }
  }
  refuse_misspelt_rules(model);
}

}  // namespace myxo
