#pragma once

#include <optional>

#include "compute/device.hpp"

namespace myxo {

// Compiles and runs a small kernel, and returns a warning if the device's results differ from the standard's.
// Throws an Error if the device cannot run it at all.
std::optional<std::string> self_check(Device& device);

}  // namespace myxo
