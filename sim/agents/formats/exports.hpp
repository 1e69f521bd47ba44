#pragma once

#include "sim/agents/engine/world_state.hpp"

namespace myxo::agents {

// A breed is written as .csv, a plane as .npy or .png, and the slope of a field as .npy.
void check_export(const Model& model, const std::string& name, const Path& file);
void export_part(const Model& model, const Parameters& parameters, WorldState& state, const std::string& name,
                 const Path& file);

}  // namespace myxo::agents
