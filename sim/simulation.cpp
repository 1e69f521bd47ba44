#include "sim/simulation.hpp"

#include <glm/geometric.hpp>

#include "sim/agents/agent_world.hpp"
#include "sim/life/life_world.hpp"
#include "sim/membranes/membrane_world.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/saving/snapshot.hpp"

namespace myxo {

std::unique_ptr<Simulation> make_simulation(Device& device, const Scene& scene, Engine engine) {
  // A snapshot's run began without the settings that are given now.
  const auto source = std::make_shared<SceneSource>(
      has_state(scene) ? Scene{.name = scene.name, .snapshot = scene.snapshot} : scene);
  source->keep_texts();
  SceneFile* file = source->file ? &*source->file : nullptr;
  std::unique_ptr<Simulation> simulation;
  if (source->kind == WorldKind::life) {
    simulation = std::make_unique<life::LifeWorld>(device, file, source->scene, engine);
  } else if (source->kind == WorldKind::membranes) {
    simulation = std::make_unique<membranes::MembraneWorld>(device, *source, source->scene, engine);
  } else {
    simulation = std::make_unique<AgentWorld>(device, source->file.value(), source->scene, engine);
  }
  simulation->set_source(source);
  return simulation;
}

std::string column_name(const std::string& measure, std::initializer_list<std::string_view> taken) {
  return std::ranges::count(taken, measure) > 0 ? "measured." + measure : measure;
}

std::vector<std::string> Simulation::measure_names() {
  std::vector<std::string> names;
  for (Measure& measure : measures()) names.push_back(std::move(measure.name));
  return names;
}

Array Simulation::read_array(const std::string& name) {
  throw unknown_array(name, array_names());
}

void Simulation::write_array(const std::string& name, const Array& /*array*/) {
  throw unknown_array(name, array_names());
}

void Stroke::check_range() const {
  if (!(glm::length(from) + glm::length(to) + std::abs(radius) + std::abs(strength) < 1e9))
    throw Error::input({}, "a brush stroke lies out of all range");
}

std::unique_ptr<Simulation> open_simulation(Device& device, const Scene& scene, Engine engine) {
  auto simulation = make_simulation(device, scene, engine);
  if (!has_state(scene)) {
    simulation->reset();
    return simulation;
  }
  restore_snapshot(*simulation, scene);
  change_settings(simulation->parameters(), scene);
  return simulation;
}

}  // namespace myxo
