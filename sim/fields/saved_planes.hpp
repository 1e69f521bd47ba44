#pragma once

#include "sim/fields/planes.hpp"
#include "sim/state.hpp"

namespace myxo {

// Each plane of the registry is one section of a saved state. It passes through host memory in bands of rows.
void save_planes(StateWriter& writer, const Planes& planes);
// The caller must then see to `Planes::walls_changed`.
void restore_planes(StateReader& reader, Planes& planes);

}  // namespace myxo
