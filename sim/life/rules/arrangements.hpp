// Sets of arrangements of a cell's eight neighbours, as tables in which the centre is always dead.
#pragma once

#include <bit>

#include "sim/life/rules/rule.hpp"

namespace myxo::life {

inline constexpr unsigned eight_neighbours = 0b111'101'111;
inline constexpr unsigned six_neighbours = 0b110'101'011;  // All but the north-east and the south-west.
inline constexpr unsigned four_neighbours = 0b010'101'010;

// Those in which `count` of the `neighbours` are alive.
RuleTable arrangements_counting(int count, unsigned neighbours);
// Those that Hensel's notation calls by this count and letter. There are none if it has no such letter.
RuleTable arrangements_of(int count, char letter);

// The counts of a set, each with its letters unless it is whole: "2-a34q".
std::string spell_counts(const RuleTable& set, unsigned neighbours);

}  // namespace myxo::life
