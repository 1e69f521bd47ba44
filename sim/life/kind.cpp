#include "sim/life/kind.hpp"

#include "sim/life/life_world.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo::life {
namespace {

std::unique_ptr<Simulation> make_life_world(Device& device, SceneSource& source, Engine engine) {
  return std::make_unique<LifeWorld>(device, source.file ? &*source.file : nullptr, source.scene, engine);
}

}  // namespace

WorldKind world_kind() {
  return {.name = "Life",
          .table = "life",
          .pattern = PatternFormat{.load_name = "cells", .plain_scene = "life"},
          .make = make_life_world};
}

}  // namespace myxo::life
