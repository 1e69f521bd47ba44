#include "cuda/api.hpp"

namespace myxo::cuda {
namespace {

void* driver_library() {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
  return library;
}

}  // namespace

const char* advice_for(CUresult status) {
  switch (status) {
    case CUDA_ERROR_OUT_OF_MEMORY:
      return "Close other programs that use the card, or use a smaller world.";
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_LAUNCH_FAILED:
      return "Rule code may have indexed an array out of bounds. Myxo must be restarted.";
    case CUDA_ERROR_LAUNCH_TIMEOUT:
      return "A card that drives a display stops a kernel that takes more than a few seconds. "
             "Look for a very long loop in the rules, or use a card with no display, or --device cpu. "
             "Myxo must be restarted.";
    default:
      return "";
  }
}

bool driver_is_installed() {
  return driver_library() != nullptr;
}

const Api& api() {
  static const Api functions{driver_library()};
  return functions;
}

void check(CUresult status, std::string_view action) {
  if (status == CUDA_SUCCESS) return;
  const char* reason = nullptr;
  api().cuGetErrorString(status, &reason);
  throw Error::failure(
      fmt::format("CUDA could not {}: {}", action, reason != nullptr ? reason : "unknown error"),
      advice_for(status));
}

}  // namespace myxo::cuda
