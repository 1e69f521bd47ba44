#pragma once

#include <optional>
#include <string>

namespace myxo::opencl {

// PoCL compiles through files in its cache folder. If it cannot write there it offers no device, or fails to
// compile with no reason given.

// Says what is wrong with the cache folder, if anything is.
std::optional<std::string> pocl_cache_problem();

// If the folder cannot be used, gives PoCL a temporary one until the program ends, and returns a note that
// says so. This must come before the first call of OpenCL.
std::optional<std::string> prepare_pocl_cache();

}  // namespace myxo::opencl
