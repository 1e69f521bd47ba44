#pragma once

#include <span>

#include "compute/device.hpp"

namespace myxo {

// The child's side of a Trial. `arguments` begin with the scene. It prints its report and ends the process.
[[noreturn]] void run_trial(Device& device, std::span<const std::string> arguments);

}  // namespace myxo
