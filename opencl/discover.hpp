#pragma once

#include "compute/discovery.hpp"

namespace myxo::opencl {

// Every OpenCL device whose arithmetic gives the same bits as the others, GPUs first.
Discovery discover();

}  // namespace myxo::opencl
