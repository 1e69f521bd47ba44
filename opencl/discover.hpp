#pragma once

#include <string_view>

#include "compute/discovery.hpp"

namespace myxo::opencl {

// Every OpenCL device, the best first.
Discovery discover();

// Discrete cards come first, then integrated ones, then CPUs. Among equals, a driver that promises exact
// arithmetic comes first.
bool is_better(const DeviceInfo& one, const DeviceInfo& other);

// Removes the details of the driver that PoCL puts before a device's name, and Mesa after it.
std::string readable_name(std::string_view reported);

}  // namespace myxo::opencl
