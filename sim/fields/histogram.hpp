#pragma once

#include "compute/tally.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

// Of a field or a layer, from its least value to its greatest.
Histogram histogram_of(Device& device, Tallier& tallier, const Plane& plane);

}  // namespace myxo
