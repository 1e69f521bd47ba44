#include "base/version.hpp"

namespace myxo {

std::string_view version() {
  return MYXO_VERSION;
}

}  // namespace myxo
