#pragma once

#include <functional>
#include <vector>

#include "compute/backend.hpp"

namespace myxo {

struct FoundDevice {
  DeviceInfo info;
  std::function<std::unique_ptr<backend::Driver>()> open;
};

// The devices that a back end found, with notes on any that it cannot use.
struct Discovery {
  std::vector<FoundDevice> devices;
  std::vector<std::string> notes;
};

// Whether MYXO_FALLBACKS is 1. Every device then runs the code that is meant for less capable ones, so that
// it can be tested: Myxo's own division, and the deposits of NVIDIA's cards before compute capability 7.0.
bool fallbacks_are_forced();

}  // namespace myxo
