#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Reads the tables under [params] into the parameters, and notes their names in the model.
void declare_own_parameters(Model& model, SceneFile& file, Parameters& parameters);

}  // namespace myxo::agents
