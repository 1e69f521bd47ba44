#pragma once

#include "compute/discovery.hpp"

namespace myxo::cuda {

// Every NVIDIA card that can be used. With a card but no usable toolkit, a note says what is missing.
Discovery discover();

}  // namespace myxo::cuda
