#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// In seconds.
struct SweepTimes {
  double whole = 0;  // From reading the scene to the last row.
  double reset = 0;
  double step = 0;
  double row = 0;  // The measures and the hash.
};

// Times one sweep of so many runs into a temporary file, and then each part of a run by itself.
SweepTimes time_sweep(Device& device, const Scene& scene, int runs, int steps);

}  // namespace myxo
