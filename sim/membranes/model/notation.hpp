#pragma once

#include <string_view>

#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

// Orders names as a reader would: c{2} before c{18}, and x9 before x10.
bool naturally_before(const std::string& left, const std::string& right);
Multiset in_order_of_names(const System& system, Multiset multiset);

// In P-Lingua's notation: "a*3, c{18}", or "#" for nothing.
std::string to_text(const System& system, const Multiset& multiset);
// "+[a]'2 --> b -[]".
std::string to_text(const System& system, const Rule& rule);
// "+", "-" or nothing.
std::string_view to_text(Charge charge);

// Adds `items`, which may repeat and come in any order. If a count would pass 2^64 - 1, it returns false and
// leaves `multiset` as it was.
[[nodiscard]] bool add(Multiset& multiset, const std::vector<Item>& items);

}  // namespace myxo::membranes
