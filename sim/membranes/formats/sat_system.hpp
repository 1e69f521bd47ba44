#pragma once

#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

// Bit v - 1 of a set says that the clause has variable v.
struct Clause {
  std::uint64_t positive = 0;
  std::uint64_t negated = 0;
};

// A Boolean formula in conjunctive normal form.
struct Formula {
  static constexpr int most_variables = 64;
  static constexpr std::size_t most_clauses = 10'000;

  int variables = 0;
  std::vector<Clause> clauses;
};

// A system that halts with a membrane for each assignment that satisfies `formula`.
System system_for(const Formula& formula);

}  // namespace myxo::membranes
