// Changing a model's files while it runs.
#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Reads and checks a scene, and leaves its rules compiled in the device's cache. It makes no world.
void compile_scene(Device& device, const Scene& scene);

// Opens the scene again, and goes on from where `old` stands. Its parameters keep their values too, except
// where the files now give another. A world of another size or kind starts afresh. `old` is left as it was.
std::unique_ptr<Simulation> reopen_simulation(Device& device, const Scene& scene, Simulation& old);

}  // namespace myxo
