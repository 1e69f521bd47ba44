#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/membranes/model/multiset.hpp"

namespace myxo::membranes {

using Label = std::uint32_t;  // An index into a System's labels.

inline constexpr Object no_object = UINT32_MAX;
inline constexpr std::uint32_t no_parent = UINT32_MAX;

enum class Charge : std::uint8_t { neutral, plus, minus };
inline constexpr std::size_t charge_count = 3;

// The right side of a rule, for one membrane: its new charge and the object that is produced, if any.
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
  Multiset products;  // Only an evolution has products.
  // A division has two outcomes, an evolution none, and the other kinds one. A dissolution ignores the
  // charge.
  std::array<Outcome, 2> outcomes{};
  // It is set for an evolution that also changes its membrane's charge.
  std::optional<Charge> new_charge;

  auto operator<=>(const Rule&) const = default;
};

// How often a rule was used in one step.
struct Firing {
  std::uint32_t rule = 0;
  std::uint64_t times = 0;

  bool operator==(const Firing&) const = default;
};

// One membrane and what it holds.
struct Compartment {
  std::uint32_t parent = no_parent;  // An index into the same Configuration.
  Label label = 0;
  Charge charge = Charge::neutral;
  Multiset contents;

  bool operator==(const Compartment&) const = default;
};

// The membrane structure with its multisets. A membrane's index is its number, and the skin is number 0. When
// membranes compete for an object, the lowest numbers get it.
using Configuration = std::vector<Compartment>;

// A P system with active membranes, as a file defines it.
struct System {
  std::vector<std::string> objects;  // Names such as "c{18}".
  std::vector<std::string> labels;
  Configuration start;      // A parent comes before its children.
  std::vector<Rule> rules;  // If two rules compete for an object or a membrane, the earlier one wins.
};

}  // namespace myxo::membranes
