#include "sim/agents/live_rules.hpp"

#include "sim/agents/agent_world.hpp"
#include "sim/agents/rules.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

// Only what was changed is carried over, so that a value that now follows from others is free to.
std::unique_ptr<Simulation> restart_keeping_changes(Device& device, const Scene& scene, Simulation& old) {
  std::vector<KeptValue> changes = values_to_keep(old.parameters());
  std::erase_if(changes, [](const KeptValue& kept) { return to_text(kept.value) == kept.in_old_file; });
  auto simulation = make_simulation(device, scene);
  keep_values(simulation->parameters(), changes);
  simulation->reset();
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
    try {
      const auto* text = std::get_if<std::string>(&value);
      text != nullptr ? parameters.set_from_text(name, *text) : parameters.set(name, value);
    } catch (const Error&) {
      // The new range or choices leave the value out, so the file's own stands.
      continue;
    }
  }
}

void compile_scene(Device& device, const Scene& scene) {
  SceneSource source(scene);
  if (source.kind != WorldKind::agents) return;
  Parameters parameters;
  const Model model(source.file.value(), parameters);
  compile_rules(device, model, parameters);
}

std::unique_ptr<Simulation> reopen_simulation(Device& device, const Scene& scene, Simulation& old) {
  const auto source = std::make_shared<SceneSource>(scene);
  const auto* running = dynamic_cast<const AgentWorld*>(&old);
  if (source->kind != WorldKind::agents || running == nullptr)
    return restart_keeping_changes(device, scene, old);
  source->keep_texts();
  auto simulation = std::make_unique<AgentWorld>(device, source->file.value(), scene, Engine::tuned);
  simulation->set_source(source);
  keep_values(simulation->parameters(), values_to_keep(old.parameters()));
  simulation->take_over(*running);
  return simulation;
}

}  // namespace myxo
