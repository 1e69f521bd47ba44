#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// The first complaint in a compiler's log, at the user's own line, in the user's own names, and with advice.
Error explain_log(const Model& model, const std::string& log);

}  // namespace myxo::agents
