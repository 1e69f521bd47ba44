#pragma once

#include <map>
#include <string>
#include <vector>

#include "compute/argument.hpp"

namespace myxo {

struct KernelParameter {
  std::string name;
  Argument::Kind kind = Argument::Kind::value;
  std::string type;           // In the form that Argument::type() returns.
  std::size_t size = 0;       // The bytes of a value. For a struct it is 0 until the device has been asked.
  std::string declared_type;  // For a buffer, as it is written.
};

using Signature = std::vector<KernelParameter>;

// The parameters of each `KERNEL void name(...)`. They are read from the text because CUDA keeps no names
// or types and OpenCL no sizes, and a wrong launch should get the same message on both.
std::map<std::string, Signature> read_signatures(std::string_view source);

}  // namespace myxo
