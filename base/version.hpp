#pragma once

#include <string_view>

namespace myxo {

// Of Myxo, such as "1.0.0".
std::string_view version();

}  // namespace myxo
