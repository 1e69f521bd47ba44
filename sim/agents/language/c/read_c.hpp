#pragma once

#include "sim/agents/language/tree/tree.hpp"

namespace myxo::agents {

// Reads and checks the .cl file that is the first of `diagnostics`' files. Throws an Error that has all its
// mistakes.
void read_c_rules(Rules& rules, Diagnostics& diagnostics, const Declarations& declared);

// Whether C keeps the name for itself, or the engine's types do. Neither language lets a scene declare such a
// name.
bool is_reserved_in_c(std::string_view name);

}  // namespace myxo::agents
