#pragma once

#include "sim/agents/engine/set_up.hpp"

namespace myxo::agents {

Loads read_loads(const Model& model, const Parameters& parameters);

// Returns the values that are to be loaded into the plane. If there are none yet, it adds zeros.
std::vector<double>& loaded_values(Loads& loads, const PlaneInfo& plane, Size size);

}  // namespace myxo::agents
