#include "sim/agents/live_rules.hpp"

#include "sim/agents/agent_world.hpp"
#include "sim/agents/rules.hpp"
#include "sim/scene_source.hpp"

namespace myxo {
namespace {

void keep_values(Parameters& parameters, const Parameters& old) {
  for (const Parameter& before : old.all()) {
    const Parameter* now = parameters.find(before.name);
    if (now == nullptr || !before.in_force || now->default_value != before.default_value) continue;
    try {
      parameters.set(before.name, before.value);
    } catch (const Error&) {
      // The new range or choices leave the value out, so the file's own stands.
      continue;
    }
  }
}

}  // namespace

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
  if (source->kind != WorldKind::agents || running == nullptr) return open_simulation(device, scene);
  source->keep_texts();
  auto simulation = std::make_unique<AgentWorld>(device, source->file.value(), scene, Engine::tuned);
  simulation->set_source(source);
  keep_values(simulation->parameters(), old.parameters());
  simulation->take_over(*running);
  return simulation;
}

}  // namespace myxo
