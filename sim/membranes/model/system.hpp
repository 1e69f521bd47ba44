#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace myxo::membranes {

// Places in a System's lists of names.
using Object = std::uint32_t;
using Label = std::uint32_t;

inline constexpr Object no_object = UINT32_MAX;
inline constexpr std::uint32_t no_parent = UINT32_MAX;

enum class Charge : std::uint8_t { neutral, plus, minus };

struct Item {
  Object object = 0;
  std::uint64_t count = 0;

  auto operator<=>(const Item&) const = default;
};

// Sorted by object, with each object once and no count of 0.
using Multiset = std::vector<Item>;

// What a rule leaves of its membrane. There may be no object.
struct Outcome {
  Charge charge = Charge::neutral;
  Object object = no_object;

  auto operator<=>(const Outcome&) const = default;
};

struct Rule {
  enum class Kind : std::uint8_t { evolution, send_in, send_out, dissolution, division };

  Kind kind = Kind::evolution;
  Label label = 0;
  Charge charge = Charge::neutral;
  Object object = 0;
  Multiset products;  // Of an evolution.
  // A division has two, an evolution none, and the others one. A dissolution's charge means nothing.
  std::array<Outcome, 2> outcomes{};
  std::optional<Charge> new_charge;  // Of an evolution that also changes its membrane's charge.

  auto operator<=>(const Rule&) const = default;
};

// One membrane and what it holds.
struct Compartment {
  std::uint32_t parent = no_parent;  // A place in the same Configuration.
  Label label = 0;
  Charge charge = Charge::neutral;
  Multiset contents;

  bool operator==(const Compartment&) const = default;
};

// Membranes by their numbers, which settle who gets a scarce object. The skin is number 0.
using Configuration = std::vector<Compartment>;

// A P system with active membranes, as a file defines it.
struct System {
  std::vector<std::string> objects;  // "c{18}".
  std::vector<std::string> labels;
  Configuration start;      // A parent comes before its children.
  std::vector<Rule> rules;  // Where two want the same object or membrane, the earlier wins.
};

}  // namespace myxo::membranes
