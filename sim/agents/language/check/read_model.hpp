#pragma once

#include "sim/agents/language/tree/tree.hpp"

namespace myxo::agents {

// Reads and checks the .model files of `diagnostics`, against what the scene declares in the end. A scene
// that extends the model may have added to its declarations. Throws an Error that has all the mistakes.
void read_model_rules(Rules& rules, Diagnostics& diagnostics, const Declarations& declared);

}  // namespace myxo::agents
