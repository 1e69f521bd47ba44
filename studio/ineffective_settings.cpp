#include "studio/ineffective_settings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

bool take_sets(const Take& take, const std::string& name, std::uint64_t until_step) {
  return std::ranges::any_of(take.actions, [&](const Action& action) {
    const auto* change = std::get_if<Change>(&action.what);
    return change != nullptr && change->name == name && action.step <= until_step;
  });
}

bool ever_changes(const Script& script, const std::string& name) {
  return script.timeline.find(name) != nullptr || script.take.view.contains(name) ||
         take_sets(script.take, name, UINT64_MAX);
}

}  // namespace

std::string why_no_effect(Run& run, const Parameter& parameter, const Parameters& values, Results results) {
  const Script& script = run.script();
  // The speed decides on which step each keyframe falls, and on which the timeline ends.
  const bool paces_keys = parameter.name == "view.speed" && !script.timeline.empty();
  if (parameter.effect == Effect::view && results == Results::numbers && !paces_keys)
    return "it changes only the picture";
  const auto& [condition, wanted] = parameter.matters_when;
  if (!values.matters(parameter) && !ever_changes(script, condition))
    return fmt::format("it counts only while {} is {}", condition, wanted);
  return run.simulation().why_no_effect(parameter, values, results);
}

std::string no_effect_warning(const Place& place, std::string_view reason) {
  return fmt::format("{}this has no effect, as {}", prefix_for(place), reason);
}

std::vector<std::string> ineffective_settings(Run& run, const Scene& scene, Results results) {
  return ineffective_settings(run, scene, [&](const Parameter& parameter) {
    return why_no_effect(run, parameter, run.simulation().parameters(), results);
  });
}

std::vector<std::string> ineffective_settings(Run& run, const Scene& scene,
                                              const NoEffectReason& reason_for) {
  std::vector<std::string> warnings;
  const Script& script = run.script();
  const Parameters& parameters = run.simulation().parameters();
  for (const Override& setting : scene.settings) {
    const Parameter& parameter = parameters.at_typed(setting.name);
    std::string reason = reason_for(parameter);
    if (std::any_of(&setting + 1, std::to_address(scene.settings.end()), [&](const Override& later) {
          return parameters.at_typed(later.name).name == parameter.alternative;
        }))
      reason = fmt::format("{} is set after it", parameter.alternative);
    // For a snapshot, a setting overrides the script, as a change in the window does.
    if (!scene.has_state && script.timeline.find(parameter.name) != nullptr)
      reason = fmt::format("the scene's timeline has keys for {}", parameter.name);
    if (!scene.has_state && take_sets(script.take, parameter.name, script.take.first_step))
      reason = fmt::format("the scene's take sets {} before the first step", parameter.name);
    if (!reason.empty()) warnings.push_back(no_effect_warning(setting.place, reason));
  }
  for (auto load = scene.loads.begin(); load != scene.loads.end(); ++load) {
    const auto fills_the_same = [&](const Override& later) {
      return lower_case(trim(later.name)) == lower_case(trim(load->name));
    };
    if (std::any_of(load + 1, scene.loads.end(), fills_the_same))
      warnings.push_back(no_effect_warning(load->place, "a later file is loaded in its place"));
  }
  return warnings;
}

}  // namespace myxo
