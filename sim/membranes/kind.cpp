#include "sim/membranes/kind.hpp"

#include "sim/membranes/formats/formats.hpp"
#include "sim/membranes/membrane_world.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo::membranes {
namespace {

std::unique_ptr<Simulation> make_membrane_world(Device& device, SceneSource& source, Engine engine) {
  return std::make_unique<MembraneWorld>(device, source, source.scene, engine);
}

}  // namespace

WorldKind world_kind() {
  return {.name = "Membranes",
          .table = "membranes",
          .program = ProgramFormat{.recognises = is_system_file,
                                   .extensions = system_extensions(),
                                   .editable_extension = ".pli",
                                   .binary_extension = ".bin",
                                   .stem = "system",
                                   .largest_file = largest_system_file},
          .make = make_membrane_world};
}

}  // namespace myxo::membranes
