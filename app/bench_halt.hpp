#pragma once

#include "sim/simulation.hpp"

namespace myxo {

struct HaltTimes {
  double seconds = 0;  // From a reset to the halt.
  std::uint64_t steps = 0;
  std::uint64_t most_memory = 0;
  Measure peak;  // Of the headline.
  std::uint64_t hash = 0;
};

// The median of three runs, after one that compiles the kernels.
HaltTimes time_to_halt(Device& device, const Scene& scene);

}  // namespace myxo
