#pragma once

#include "sim/membranes/model/system.hpp"

namespace myxo::test {

// A P system run one membrane and one rule at a time, straight from the definition.
struct ReferenceComputation {
  explicit ReferenceComputation(const membranes::System& to_run)
      : system(to_run), configuration(to_run.start) {}

  // Returns false, and changes nothing, if the system has halted.
  bool step();

  const membranes::System& system;
  membranes::Configuration configuration;
  membranes::Multiset environment;
  std::vector<membranes::Firing> fired;
};

}  // namespace myxo::test
