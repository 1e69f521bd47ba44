#pragma once

#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {

// Puts the system's first configuration on the device.
void write_start(Workshop& workshop, const System& system, Tree& tree, Store& store);
Configuration read_configuration(const Tree& tree, const Store& store);

}  // namespace myxo::membranes
