#pragma once

#include "sim/agents/engine/world.hpp"
#include "sim/state.hpp"

namespace myxo::agents {

// What a saved state begins with. It tells how much memory the rest will need.
struct SavedShape {
  Size size;
  std::vector<std::uint32_t> counts;  // By breed.
};

// The state passes through host memory in pieces.
void save_state(StateWriter& writer, World& world);
SavedShape read_shape(StateReader& reader, const RunContext& context);
// Reads the rest into a new world of that size.
void restore_state(StateReader& reader, World& world, const SavedShape& shape);

}  // namespace myxo::agents
