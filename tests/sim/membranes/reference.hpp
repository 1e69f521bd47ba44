#pragma once

#include "sim/membranes/engine/computation.hpp"

namespace myxo::test {

// A P system run one membrane and one rule at a time, straight from the definition.
struct ReferenceColony {
  explicit ReferenceColony(const membranes::System& to_run) : system(to_run), configuration(to_run.start) {}

  // False, with nothing changed, if the system has halted.
  bool step();

  const membranes::System& system;
  membranes::Configuration configuration;
  membranes::Multiset environment;
  std::vector<membranes::Firing> fired;
};

}  // namespace myxo::test
