#pragma once

#include <string_view>

#include "compute/discovery.hpp"

namespace myxo::opencl {

// Every OpenCL device, the best first.
Discovery discover();

// Separate cards come first, then those built into the processor, then CPUs. Among equals, a driver that
// promises exact arithmetic comes before one that does not.
bool is_better(const DeviceInfo& one, const DeviceInfo& other);

// A device's name without the details of its driver that PoCL puts in front and Mesa puts behind.
std::string readable_name(std::string_view reported);

}  // namespace myxo::opencl
