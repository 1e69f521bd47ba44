// Changing a model's files while it runs.
#pragma once

#include "sim/simulation.hpp"

namespace myxo {

struct KeptValue {
  std::string name;
  std::string in_old_file;
  Value value;  // Or its text, as `--set` takes it.
};

std::vector<KeptValue> values_to_keep(const Parameters& parameters);
// Each value stays, unless the file has changed it or no longer allows it.
void keep_values(Parameters& parameters, const std::vector<KeptValue>& values);

// Reads and checks a scene, and leaves its rules compiled in the device's cache. It makes no world.
void compile_scene(Device& device, const Scene& scene);

// Opens the scene again, and goes on from where `old` stands. Its parameters keep their values too, except
// where the files now give another. A world of another size or kind starts afresh. `old` is left as it was.
std::unique_ptr<Simulation> reopen_simulation(Device& device, const Scene& scene, Simulation& old);

}  // namespace myxo
