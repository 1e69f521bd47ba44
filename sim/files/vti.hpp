#pragma once

#include "base/files.hpp"
#include "compute/tally.hpp"
#include "sim/files/raster.hpp"

namespace myxo {

// Writes VTK's XML format for image data, which ParaView opens. Each cell's value is a point at its middle,
// in an array named "values".
void write_vti(const Path& file, const Raster& raster, ElementType type);

}  // namespace myxo
