#pragma once

#include "compute/kernel_set.hpp"
#include "compute/scan.hpp"

namespace myxo {

// Sorts words in rising order, in a time that is in proportion to their number.
class Sorter {
 public:
  explicit Sorter(Device& device)
      : device_(device), kernels_(device.compile("compute/sort.cl")), scan_(device) {}

  void run(Buffer& keys, std::uint32_t count);

 private:
  Device& device_;
  KernelSet kernels_;
  Scan scan_;
  Buffer counts_;
  Buffer spare_;
};

}  // namespace myxo
