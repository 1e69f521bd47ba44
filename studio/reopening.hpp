// Opening a scene again after its files have been edited, while it runs.
#pragma once

#include "sim/scene/scene_file.hpp"
#include "sim/simulation.hpp"

namespace myxo {

struct KeptValue {
  std::string name;
  std::string in_old_file;
  Value value;  // It may also be the value's text, as `--set` takes it.
};

std::vector<KeptValue> values_to_keep(const Parameters& parameters);
// Sets each value again, unless the edit changed the parameter's default or no longer allows the value.
void keep_values(Parameters& parameters, const std::vector<KeptValue>& values);

// Throws an Error that has the mistakes in a scene's rules. It needs no device, and is quick enough to follow
// typing.
void check_scene(const Scene& scene, SceneReading reading = {});
// Reads and checks a scene, and leaves its rules compiled in the device's cache. It makes no world.
void compile_scene(Device& device, const Scene& scene);

// Opens the scene again and continues from the state of `old`, which is left unchanged. Parameters keep their
// values, as in `keep_values`. The run restarts if the world's size or kind has changed, or if the kind
// cannot continue after an edit.
std::unique_ptr<Simulation> reopen_simulation(Device& device, const Scene& scene, Simulation& old);

}  // namespace myxo
