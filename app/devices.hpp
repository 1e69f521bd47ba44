#pragma once

#include "base/files.hpp"
#include "compute/device.hpp"
#include "compute/discovery.hpp"

namespace myxo {

// Every back end's devices, the best first.
Discovery find_devices();

// `choice` is cuda, opencl, cpu or a place in the list. If it is empty the best device is opened.
Device open_device(const std::string& choice);

// The first with this back end and name, which is how one process tells another of its device.
Device open_device_named(const std::string& backend, const std::string& name);

// Names the driver package for each graphics card under `cards` (the kernel's /sys/class/drm) that has no
// device in `found`.
std::vector<std::string> missing_drivers(const Path& cards, const std::vector<FoundDevice>& found);

}  // namespace myxo
