#include "sim/simulation.hpp"

#include "sim/agents/agent_world.hpp"

namespace myxo {

std::unique_ptr<Simulation> open_simulation(Device& device, const Scene& scene, Engine engine) {
  SceneFile file(scene.name);
  auto simulation = std::make_unique<AgentWorld>(device, file, scene, engine);
  simulation->reset();
  return simulation;
}

}  // namespace myxo
