#pragma once

#include "compute/device.hpp"

namespace myxo {

// Replaces each of a buffer's 32-bit counts with the sum of those before it.
class Scan {
 public:
  explicit Scan(Device& device);

  void run(Buffer& values, std::uint32_t count) { scan_level(values, count, 0); }

 private:
  void scan_level(Buffer& values, std::uint32_t count, std::size_t level);

  Device& device_;
  Kernel sum_chunks_;
  Kernel scan_chunks_;
  std::array<Buffer, 8> sums_;
};

}  // namespace myxo
