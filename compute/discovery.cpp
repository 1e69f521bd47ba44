#include "compute/discovery.hpp"

#include <cstdlib>

namespace myxo {

bool fallbacks_are_forced() {
  const char* value = std::getenv("MYXO_FALLBACKS");
  return value != nullptr && std::string_view(value) == "1";
}

}  // namespace myxo
