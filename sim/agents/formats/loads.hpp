#pragma once

#include "sim/agents/engine/set_up.hpp"

namespace myxo::agents {

Loads read_loads(const Model& model, const Parameters& parameters);

}  // namespace myxo::agents
