#include "sim/agents/live_rules.hpp"

#include "sim/agents/agent_world.hpp"
#include "sim/agents/rules.hpp"
#include "sim/scene_source.hpp"

namespace myxo {
namespace {

std::optional<SceneFile> file_of_agents(const Scene& scene) {
  SceneSource source(scene);
  return source.kind == WorldKind::agents ? std::move(source.file) : std::nullopt;
}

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
  std::optional<SceneFile> file = file_of_agents(scene);
  if (!file) return;
  Parameters parameters;
  const Model model(*file, parameters);
  compile_rules(device, model, parameters);
}

std::unique_ptr<Simulation> reopen_simulation(Device& device, const Scene& scene, Simulation& old) {
  std::optional<SceneFile> file = file_of_agents(scene);
  const auto* running = dynamic_cast<const AgentWorld*>(&old);
  if (!file || running == nullptr) return open_simulation(device, scene);
  auto simulation = std::make_unique<AgentWorld>(device, *file, scene, Engine::tuned);
  keep_values(simulation->parameters(), old.parameters());
  simulation->take_over(*running);
  return simulation;
}

}  // namespace myxo
