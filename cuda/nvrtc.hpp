#pragma once

#include <string>

#include "base/files.hpp"

namespace myxo::cuda {

struct Cubin {
  std::string code;  // Empty if the source did not compile.
  std::string log;
};

// Throws an Error that says what is missing, unless NVRTC and cuRAND's header are here and know this
// architecture (90 for compute capability 9.0). Neither function needs a card or a driver.
void require_compiler(int architecture);

// Compiles the prelude and `source` to machine code, which any driver of the toolkit's series will load.
// With a `cache_folder`, code is kept there and is not compiled twice.
Cubin compile_cubin(const std::string& source, int architecture, const Path& cache_folder = {});

}  // namespace myxo::cuda
