#pragma once

#include "compute/tally.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

// The histogram of a field or a layer, from its least value to its greatest.
Histogram histogram_of(Device& device, Tallier& tallier, const Plane& plane);

}  // namespace myxo
