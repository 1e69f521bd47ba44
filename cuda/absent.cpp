#include <filesystem>

#include "cuda/discover.hpp"

namespace myxo::cuda {

Discovery discover() {
  if (!std::filesystem::exists("/proc/driver/nvidia")) return {};
  return {.notes = {"CUDA is not used: this build was made without the CUDA toolkit."}};
}

}  // namespace myxo::cuda
