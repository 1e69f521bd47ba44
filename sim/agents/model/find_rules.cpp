// Finds the functions that the engine is to call.

#include <algorithm>

#include "base/text.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {
namespace {

using Role = Rule::Role;

RuleId add_rule(Model& model, const RuleFunction& function, Role role, int breed) {
  model.rules.push_back(analyse_rule(model, function, role, breed));
  return model.rules.size() - 1;
}

// The type of a rule's first parameter says whether it is for a breed, the patches or the world.
RuleId add_rule(Model& model, const RuleFunction& function, Role role) {
  const std::string first = function.parameter_types.empty() ? "" : function.parameter_types.front();
  const auto breed =
      std::ranges::find_if(model.breeds, [&](const Breed& it) { return it.type + "*" == first; });
  if (breed != model.breeds.end())
    return add_rule(model, function, role, static_cast<int>(breed - model.breeds.begin()));
  return add_rule(model, function, role, first == "World*" ? whole_world : patches);
}

std::optional<RuleId> add_if_defined(Model& model, const std::string& name, Role role, int breed) {
  const RuleFunction* function = model.text.find(name);
  return function != nullptr ? std::optional(add_rule(model, *function, role, breed)) : std::nullopt;
}

// Adds each function whose name has this prefix, and lists it under the rest of its name.
void add_all(Model& model, std::string_view prefix, Role role,
             std::vector<std::pair<std::string, RuleId>>& named) {
  for (const std::string& name : model.text.function_names()) {
    if (!name.starts_with(prefix)) continue;
    const RuleId id = add_rule(model, *model.text.find(name), role);
    named.emplace_back(name.substr(prefix.size()), id);
  }
}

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
  phase.rule = add_rule(model, *function, Role::act);
  return phase;
}

void read_phases(Model& model, const Setting& list, const Parameters& parameters) {
  if (list.values.size() > 250) throw Error::input(list.place, "a model may have 250 phases");
  for (const std::string& line : list.texts())
    model.phases.push_back(read_phase(line, list.place, model, parameters));
  if (!model.planes.fields().empty() &&
      std::ranges::all_of(model.phases, [](const Phase& phase) { return phase.rule.has_value(); })) {
    throw Error::input(list.place,
                       "the phases lack \"diffuse\", in which the fields take their deposits and spread");
  }
}

void add_default_phases(Model& model) {
  const auto add = [&](const std::string& owner, int breed) {
    if (const auto rule = add_if_defined(model, owner + "_step", Role::act, breed))
      model.phases.push_back({rule});
  };
  for (int breed = 0; breed < std::ssize(model.breeds); ++breed) add(model.breeds[breed].name, breed);
  add("patch", patches);
  model.phases.emplace_back();
  add("world", whole_world);
}

// A function that has a phase's name and signature, and that nothing calls, was surely meant to be a phase.
void refuse_forgotten_phases(const Model& model) {
  std::map<std::string, std::vector<std::string>> signatures{{"patch_", {"Patch", "World*"}},
                                                             {"world_", {"World*"}}};
  for (const Breed& breed : model.breeds) signatures[breed.name + "_"] = {breed.type + "*", "World*"};
  for (const RuleFunction& function : model.text.functions()) {
    const auto fits = [&](const auto& signature) {
      return function.name.starts_with(signature.first) && function.parameter_types == signature.second;
    };
    const auto calls_it = [&](const RuleFunction& caller) { return caller.calls.contains(function.name); };
    if (function.returns != "void" || std::ranges::none_of(signatures, fits) ||
        std::ranges::count(model.rules, function.name, &Rule::function) > 0 ||
        std::ranges::any_of(model.text.functions(), calls_it))
      continue;
    throw Error::input({model.text.file(), function.line}, fmt::format("{} would never run", function.name),
                       "List it in the scene's phases, call it from another rule, or put #if 0 round it.");
  }
}

// A rule with a typing mistake in its name would never run, and nothing would say why.
void refuse_misspelt_rules(const Model& model) {
  std::vector<std::string> usual{"patch_wall",   "patch_setup", "patch_step",
                                 "patch_colour", "world_setup", "world_step"};
  for (const Breed& breed : model.breeds) {
    for (const char* role : {"_setup", "_step", "_settle", "_born", "_colour"})
      usual.push_back(breed.name + role);
  }
  std::set<std::string> used(usual.begin(), usual.end());
  for (const Rule& rule : model.rules) {
    used.insert(rule.function);
    used.merge(model.text.callees_of(rule.function));
  }
  for (const std::string& name : model.text.function_names()) {
    if (used.contains(name)) continue;
    const auto nearest = nearest_name(name, usual);
    if (!nearest || edit_distance(lower_case(name), *nearest) > 2 || model.text.find(*nearest) != nullptr)
      continue;
    throw Error::input({model.text.file(), model.text.find(name)->line},
                       fmt::format("nothing calls {}", name), suggest(name, usual));
  }
}

}  // namespace

void find_rules(Model& model, const Setting* phase_list, const Parameters& parameters) {
  add_all(model, "measure_", Role::measure, model.measures);
  model.set_up_world = add_if_defined(model, "world_setup", Role::set_up, whole_world);
  model.build_walls = add_if_defined(model, "patch_wall", Role::build_walls, patches);
  model.set_up_patches = add_if_defined(model, "patch_setup", Role::set_up, patches);
  model.patch_colour = add_if_defined(model, "patch_colour", Role::colour, patches);
  for (int number = 0; number < std::ssize(model.breeds); ++number) {
    Breed& breed = model.breeds[number];
    breed.set_up = add_if_defined(model, breed.name + "_setup", Role::set_up, number);
    breed.born = add_if_defined(model, breed.name + "_born", Role::set_up, number);
    breed.settle = add_if_defined(model, breed.name + "_settle", Role::settle, number);
    breed.colour = model.rules.size();
    if (!add_if_defined(model, breed.name + "_colour", Role::colour, number))
      model.rules.push_back({Role::colour, number});
  }
  if (phase_list != nullptr) {
    read_phases(model, *phase_list, parameters);
  } else {
    add_default_phases(model);
  }
  add_all(model, "button_", Role::act, model.buttons);
  for (const auto& [name, rule] : model.measures) {
    if (std::ranges::count(model.globals, name, &StateVariable::name) > 0)
      throw Error::input({model.text.file(), model.rules[rule].line},
                         fmt::format("the global {} is already a measure", name));
  }
  refuse_misspelt_rules(model);
  refuse_forgotten_phases(model);
}

}  // namespace myxo::agents
