// Works out what each parameter of a model really changes, from the rules that read it.

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {
namespace {

bool chooses_a_phase(const Model& model, const std::string& parameter) {
  return std::ranges::count(model.phases, parameter, &Phase::condition) > 0;
}

// The first rule that reads the parameter and is not for colours, or null.
const Rule* reader_in_run(const Model& model, const std::string& parameter) {
  const auto rule = std::ranges::find_if(model.rules, [&](const Rule& it) {
    return it.role != Rule::Role::colour && it.parameters.contains(parameter);
  });
  return rule != model.rules.end() ? &*rule : nullptr;
}

std::string why_own_has_no_effect(const Model& model, const std::string& name, Results results) {
  if (chooses_a_phase(model, name) || reader_in_run(model, name) != nullptr) return {};
  if (std::ranges::none_of(model.rules, [&](const Rule& rule) { return rule.parameters.contains(name); }))
    return "no rule reads it";
  return results == Results::numbers ? "only colour rules read it" : "";
}

}  // namespace

void correct_effects(Model& model, Parameters& parameters, const Place& phases_place) {
  for (const std::string& name : model.params) {
    const Rule* reader = reader_in_run(model, name);
    if (parameters.at(name).effect != Effect::view || (reader == nullptr && !chooses_a_phase(model, name)))
      continue;
    parameters.set_effect(name, Effect::live);
    const Place place =
        reader != nullptr ? Place{model.text.file(), reader->parameters.at(name)} : phases_place;
    model.warnings.push_back(fmt::format(
        "{}{} reads {}, so that parameter is part of the run, though the scene gives it effect = \"view\". "
        "Remove that line from the scene.",
        prefix_for(place), reader != nullptr ? reader->function : "a phase's condition", name));
  }
}

std::string why_no_effect(const Model& model, const Parameter& parameter, Results results) {
  const std::string& name = parameter.name;
  if (std::ranges::count(model.params, name) > 0) return why_own_has_no_effect(model, name, results);
  if (name == "seed" && model.breeds.empty() && std::ranges::none_of(model.rules, &Rule::draws_at_random))
    return "the model has no agents and draws no random numbers";

  const std::vector<std::string_view> words = split(name, '.');
  if (words.back() == "drop" && std::ranges::none_of(model.rules, &Rule::deposits)) return "no rule deposits";
  if (!model.find_breed(words.front()) || !is_one_of(words.back(), {"count", "density", "apart"})) return {};
  for (const Override& load : std::views::reverse(model.loads)) {
    if (lower_case(trim(load.name)) == words.front())
      return fmt::format("the agents of {} are loaded from {}", words.front(), load.text);
  }
  return {};
}

}  // namespace myxo::agents
