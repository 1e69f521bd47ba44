#pragma once

#include "sim/agents/engine/world_state.hpp"

namespace myxo::agents {

// A world of agents has these arrays:
//   each visible plane, such as "trail" or "walls";
//   the slopes of each field, such as "trail.gradient_x", which cannot be written;
//   a column for each part of an agent, in the order of the ids: "ant.id", which cannot be written, "ant.x",
//   "ant.y", "ant.heading" in degrees, and one such as "ant.state.energy" for each variable.
std::vector<std::string> array_names(const Model& model);
std::vector<std::string> slope_names(const Model& model);

Array read_array(const Model& model, WorldState& state, const std::string& name);
void write_array(const Model& model, WorldState& state, const std::string& name, const Array& array);

}  // namespace myxo::agents
