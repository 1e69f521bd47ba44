#pragma once

#include <string_view>

#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

inline constexpr std::array<const char*, charge_count> charge_names{"neutral", "plus", "minus"};

// Orders names as a reader would: c{2} before c{18}, and x9 before x10.
bool naturally_before(const std::string& left, const std::string& right);
Multiset in_order_of_names(const System& system, Multiset multiset);

// Writes a multiset in P-Lingua's notation, such as "a*3, c{18}", or "#" if it is empty.
std::string to_text(const System& system, const Multiset& multiset);
// Writes a rule, such as "+[a]'2 --> b -[]".
std::string to_text(const System& system, const Rule& rule);
// Returns "+", "-" or an empty text.
std::string_view to_text(Charge charge);

std::optional<Object> find_object(const System& system, const std::string& name);

}  // namespace myxo::membranes
