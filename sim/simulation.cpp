#include "sim/simulation.hpp"

#include <glm/geometric.hpp>

#include "sim/agents/agent_world.hpp"
#include "sim/life/life_world.hpp"
#include "sim/membranes/membrane_world.hpp"
#include "sim/scene_source.hpp"

namespace myxo {

std::unique_ptr<Simulation> make_simulation(Device& device, const Scene& scene, Engine engine) {
  SceneSource source(scene);
  SceneFile* file = source.file ? &*source.file : nullptr;
  if (source.kind == WorldKind::life) return std::make_unique<life::LifeWorld>(device, file, scene, engine);
  if (source.kind == WorldKind::membranes)
    return std::make_unique<membranes::MembraneWorld>(device, source, scene, engine);
  return std::make_unique<AgentWorld>(device, source.file.value(), scene, engine);
}

void Simulation::save(StateWriter& /*writer*/) {
  throw Error::input({}, "this kind of world cannot be saved");
}

void Simulation::restore(StateReader& /*reader*/) {
  throw Error::input({}, "this kind of world cannot be restored");
}

void Stroke::check_range() const {
  if (!(glm::length(from) + glm::length(to) + std::abs(radius) + std::abs(strength) < 1e9))
    throw Error::input({}, "a brush stroke lies out of all range");
}

std::unique_ptr<Simulation> open_simulation(Device& device, const Scene& scene, Engine engine) {
  auto simulation = make_simulation(device, scene, engine);
  simulation->reset();
  return simulation;
}

}  // namespace myxo
