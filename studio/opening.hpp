#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Makes the simulation and sets it up at step 0, or restores it if the scene came from a snapshot.
// It does not play the scene's take or timeline, as a Run does.
std::unique_ptr<Simulation> open_simulation(Device& device, const Scene& scene,
                                            Engine engine = Engine::tuned);

}  // namespace myxo
