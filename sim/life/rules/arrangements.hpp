// Sets of arrangements of a cell's eight neighbours, as tables in which the centre is always dead.
#pragma once

#include <bit>

#include "sim/life/rules/rule.hpp"

namespace myxo::life {

inline constexpr unsigned eight_neighbours = 0b111'101'111;
inline constexpr unsigned six_neighbours = 0b110'101'011;  // All but the north-east and the south-west.
inline constexpr unsigned four_neighbours = 0b010'101'010;

// The arrangements in which exactly `count` of the `neighbours` are alive.
RuleTable arrangements_counting(int count, unsigned neighbours);
// The arrangements that Hensel's notation calls by this count and letter, or none if it has no such name.
RuleTable arrangements_of(int count, char letter);

// Writes a set in Hensel's notation, such as "2-a34q". A count has no letters if all its arrangements are in
// the set.
std::string spell_counts(const RuleTable& set, unsigned neighbours);

}  // namespace myxo::life
