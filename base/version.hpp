#pragma once

#include <string_view>

namespace myxo {

// Myxo's version, such as "1.0.0".
std::string_view version();

}  // namespace myxo
