#pragma once

#include <string>

#include "compute/source.hpp"

namespace myxo {

// Turns each kernel of a program into a function, and adds a kernel that calls it with the arguments of one
// member of a batch. Kernels that take images or local memory get none.
//
// After a call's first word come its arguments. A buffer is the number of its block. A value takes whole
// words, and begins at a multiple of `alignment_of_value` words.
Source merged_source(const std::string& source);

inline std::string merged_name(const std::string& kernel) {
  return kernel + "_merged";
}

// No type needs more alignment than the greatest power of two that divides its size, or than 16 bytes.
constexpr std::size_t alignment_of_value(std::size_t bytes) {
  return bytes % 16 == 0 ? 4 : bytes % 8 == 0 ? 2 : 1;
}

}  // namespace myxo
