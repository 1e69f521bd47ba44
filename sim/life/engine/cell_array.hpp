// Converts between a universe's bit planes and an Array of states.
#pragma once

#include "sim/life/engine/universe.hpp"

namespace myxo::life {

inline constexpr const char* cell_array_name = "cells";

Array read_cell_array(const Universe& universe, const Box& box);
// Refuses an array that does not have this size, or that holds a state which the rule lacks.
Cells cells_from_array(const Array& array, Size size, const Rule& rule);

}  // namespace myxo::life
