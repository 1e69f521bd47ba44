#include "studio/reopening.hpp"

#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

// Carries over only the values that the user changed, so that a value which the new files derive from others
// is computed afresh.
std::unique_ptr<Simulation> restart_keeping_changes(Device& device, const Scene& scene, Simulation& old) {
  std::vector<KeptValue> changes = values_to_keep(old.parameters());
  std::erase_if(changes, [](const KeptValue& kept) { return to_text(kept.value) == kept.in_old_file; });
  auto simulation = make_simulation(device, scene);
  keep_values(simulation->parameters(), changes);
  const bool restarts_itself = simulation->source().kind == old.source().kind;
  restarts_itself ? simulation->take_over(old) : simulation->reset();
  return simulation;
}

}  // namespace

std::vector<KeptValue> values_to_keep(const Parameters& parameters) {
  std::vector<KeptValue> values;
  for (const Parameter& parameter : parameters.all()) {
    if (parameter.in_force)
      values.push_back({parameter.name, to_text(parameter.default_value), parameter.value});
  }
  return values;
}

void keep_values(Parameters& parameters, const std::vector<KeptValue>& values) {
  for (const auto& [name, in_old_file, value] : values) {
    const Parameter* now = parameters.find(name);
    if (now == nullptr || to_text(now->default_value) != in_old_file) continue;
    // Choosing the same entry again would undo the file's own changes to what the entry implies.
    if (now->names_entry() && now->value == value) continue;
    try {
      const auto* text = std::get_if<std::string>(&value);
      text != nullptr ? parameters.set_from_text(name, *text) : parameters.set(name, value);
    } catch (const Error&) {
      // The edited file no longer allows the value, so the parameter keeps the file's own.
      continue;
    }
  }
}

void check_scene(const Scene& scene, SceneReading reading) {
  SceneSource source(scene, std::move(reading));
  if (source.kind->check != nullptr) source.kind->check(source);
}

void compile_scene(Device& device, const Scene& scene) {
  SceneSource source(scene);
  if (source.kind->compile != nullptr) source.kind->compile(device, source);
}

std::unique_ptr<Simulation> reopen_simulation(Device& device, const Scene& scene, Simulation& old) {
  SceneSource source(scene);
  if (!source.kind->continues_after_edit || source.kind != old.source().kind)
    return restart_keeping_changes(device, scene, old);
  auto simulation = make_from_source(device, std::move(source));
  keep_values(simulation->parameters(), values_to_keep(old.parameters()));
  simulation->take_over(old);
  return simulation;
}

}  // namespace myxo
