#pragma once

#include <vector>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// A number for each cell, in rows from the top.
struct Raster {
  Size size;
  std::vector<double> values;
};

}  // namespace myxo
