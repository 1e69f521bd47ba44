#include "studio/opening.hpp"

#include "studio/saving/snapshot.hpp"

namespace myxo {

std::unique_ptr<Simulation> open_simulation(Device& device, const Scene& scene, Engine engine) {
  auto simulation = make_simulation(device, scene, engine);
  if (!scene.has_state) {
    simulation->reset();
    return simulation;
  }
  restore_snapshot(*simulation, scene);
  change_settings(simulation->parameters(), scene);
  return simulation;
}

}  // namespace myxo
