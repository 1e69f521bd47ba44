#pragma once

#include <cstdint>
#include <optional>

namespace myxo {

// The bytes that have been allocated and not yet freed.
struct HeapUsage {
  static HeapUsage in_use();

  std::uint64_t all = 0;
  // The same without what drivers and other shared libraries hold. Only AddressSanitizer can tell these
  // apart.
  std::optional<std::uint64_t> own;
};

}  // namespace myxo
