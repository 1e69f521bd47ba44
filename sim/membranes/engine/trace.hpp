#pragma once

#include <cstdio>

#include "sim/membranes/engine/computation.hpp"

namespace myxo::membranes {

// Prints the rules of the last step, then the environment, then each membrane indented under its parent.
void print_trace(std::FILE* stream, const System& system, Computation& computation);

}  // namespace myxo::membranes
