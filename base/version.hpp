#pragma once

#include <string_view>

namespace myxo {

// Of Myxo, such as "0.1.0".
std::string_view version();

}  // namespace myxo
