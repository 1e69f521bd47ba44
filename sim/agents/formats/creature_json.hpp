#pragma once

#include "sim/agents/formats/creature.hpp"

namespace myxo::agents {

inline constexpr std::uint64_t largest_catalogue = 20'000'000;
inline constexpr std::size_t most_creatures = 10'000;

// Whether a pasted text is meant as JSON, and not as a Life pattern.
bool looks_like_creatures(std::string_view text);

// Reads a catalogue, or creatures with no brackets round them. A broken creature is kept with its `problem`,
// so that it can be refused by name. Only a text that is not JSON, or that has no creatures, throws.
std::vector<Creature> parse_creatures(std::string text, const Place& place);

// Writes one creature as Lenia's own program does.
std::string to_json(const Creature& creature);

}  // namespace myxo::agents
