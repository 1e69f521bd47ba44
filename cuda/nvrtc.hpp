#pragma once

#include <string>

namespace myxo::cuda {

struct Cubin {
  std::string code;  // Empty if the source did not compile.
  std::string log;
};

// Throws an Error that says what is missing, unless NVRTC and cuRAND's header are here and know this
// architecture (90 for compute capability 9.0). Neither function needs a card or a driver.
void require_compiler(int architecture);

// Compiles the prelude and `source` to machine code, which any driver of the toolkit's series will load.
Cubin compile_cubin(const std::string& source, int architecture);

}  // namespace myxo::cuda
