#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Finds where a rule reads something that it has just changed, and would get the value from before the
// change. For a field or a layer that is a warning. For a statistic that depends on a global, it is a
// mistake.
void find_stale_reads(const Rules& rules, const Rule& rule, Diagnostics& diagnostics);

}  // namespace myxo::agents
