#pragma once

#include "compute/device.hpp"

namespace myxo::membranes {

// Allocates the engine's large buffers, and keeps their total size within a limit.
class MemoryBudget {
 public:
  struct Need {
    Buffer* buffer;
    std::uint64_t bytes;
  };

  MemoryBudget(Device& device, std::uint64_t limit) : device_(device), limit_(limit) {}

  // Replaces each buffer that is too small. If they would not all fit, it throws before touching any.
  void reserve(const std::vector<Need>& needs);
  void release(Buffer& buffer);

 private:
  Device& device_;
  std::uint64_t limit_;
  std::uint64_t held_ = 0;
};

}  // namespace myxo::membranes
