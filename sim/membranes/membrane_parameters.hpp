#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo::membranes {

// Adds the parameters that every P system has, and returns `parameters`. SystemFile adds a file's globals.
Parameters& declare_parameters(Parameters& parameters);

}  // namespace myxo::membranes
