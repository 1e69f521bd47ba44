#pragma once

#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {

// All that a step changes, and that is saved.
struct ComputationState {
  Tree tree;
  Store store;
  Multiset environment;
  std::uint64_t steps_done = 0;
  std::vector<Firing> fired;  // The rules that the last step used, in the system's order.
};

}  // namespace myxo::membranes
