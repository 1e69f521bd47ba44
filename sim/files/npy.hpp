#pragma once

#include "base/files.hpp"
#include "compute/tally.hpp"
#include "sim/files/raster.hpp"

namespace myxo {

// Reads a NumPy array of floats, integers or booleans, in either order, whose shape must be (height, width).
Raster read_npy(const Path& file, Size size);
void write_npy(const Path& file, const Raster& raster, ElementType type);

}  // namespace myxo
