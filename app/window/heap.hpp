#pragma once

#include <cstdint>
#include <optional>

namespace myxo {

// The bytes that have been allocated and not yet freed.
struct Heap {
  static Heap in_use();

  std::uint64_t all = 0;
  // Without what drivers and other shared libraries hold. Only AddressSanitizer can tell them apart.
  std::optional<std::uint64_t> own;
};

}  // namespace myxo
