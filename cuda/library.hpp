#pragma once

#include <dlfcn.h>

#include "base/error.hpp"

// Declares a member that holds the function `name` from `library`. NVIDIA's headers rename functions by
// macro (cuMemAlloc is cuMemAlloc_v2), and the second step lets that happen before the name is quoted.
#define MYXO_IMPORT(name) MYXO_IMPORT_EXACTLY(name)
#define MYXO_IMPORT_EXACTLY(name) \
  decltype(&::name) name = myxo::cuda::find_function<decltype(&::name)>(library, #name)

namespace myxo::cuda {

template <class Function>
Function find_function(void* library, const char* name) {
  void* address = dlsym(library, name);
  if (address == nullptr) throw Error::failure(fmt::format("NVIDIA's library is too old to have {}", name));
  return reinterpret_cast<Function>(address);
}

}  // namespace myxo::cuda
