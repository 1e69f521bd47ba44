#pragma once

#include <bitset>
#include <optional>

#include "sim/parameters/parameters.hpp"

namespace myxo::life {

// A cell and the eight round it are nine bits, in reading order from bit 0 in the north-west.
inline constexpr unsigned neighbourhoods = 512;
inline constexpr unsigned centre_bit = 1U << 4;
using RuleTable = std::bitset<neighbourhoods>;

// What lies beyond the two ends of an axis.
enum class Edge : std::uint8_t { open, wrap, dead };

// The ":T64,48" or ":P64,48" after a rule. A side of 0 is open.
struct Bounds {
  Edge edge = Edge::open;
  Size size;

  bool operator==(const Bounds&) const = default;
};

struct Rule {
  std::string name;  // In Golly's spelling, without the bounds.
  RuleTable lives;   // Whether the centre is alive next, for each arrangement of live cells.
  int states = 2;
  Bounds bounds;
  // Whether the rule was written as LifeHistory or the like. In such files the odd states are the live ones.
  bool has_history = false;

  // Accepts any usual spelling, or a name from `named_rules`. Anything else is an Error at `place`.
  static Rule parse(std::string_view text, const Place& place = {});
  // The name, followed by the bounds.
  std::string text() const;

  // The table that the engine applies at this generation. It equals `lives` unless the rule has B0. Then the
  // background flashes or fills, and as in Golly the cells are complemented so that it stays empty.
  RuleTable shown_step(std::uint64_t generation) const;
};

struct NamedRule {
  std::string name;
  std::string rule;
};

const std::vector<NamedRule>& named_rules();

}  // namespace myxo::life
