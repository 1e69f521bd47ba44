#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Turns the first error in the log of a device's compiler into one with the user's own line and names, and
// advice.
Error explain_log(const Model& model, const std::string& log);

}  // namespace myxo::agents
