#pragma once

#include <span>

#include "compute/device.hpp"

namespace myxo {

// The child's side of a Trial. It reads the scene and its settings from standard input, prints its report and
// ends the process.
[[noreturn]] void run_trial(Device& device);

}  // namespace myxo
