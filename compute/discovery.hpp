#pragma once

#include <functional>
#include <vector>

#include "compute/backend.hpp"

namespace myxo {

struct FoundDevice {
  DeviceInfo info;
  std::function<std::unique_ptr<backend::Driver>()> open;
};

// What a back end found on this machine, and why it passed anything over.
struct Discovery {
  std::vector<FoundDevice> devices;
  std::vector<std::string> notes;
};

}  // namespace myxo
