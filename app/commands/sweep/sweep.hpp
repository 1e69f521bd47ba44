#pragma once

#include "app/commands/sweep/options.hpp"
#include "compute/device.hpp"

namespace myxo {

struct SweepSummary {
  std::uint64_t runs = 0;    // Of the shard.
  std::uint64_t found = 0;   // Those that were in the file already.
  std::uint64_t faults = 0;  // Among the others.
};

// Compiles the scene once, and then resets it for each run that the output still lacks.
SweepSummary sweep(Device& device, const Scene& scene, const SweepOptions& options);
// The same, and says what it did.
void sweep_command(Device& device, const Scene& scene, const SweepOptions& options);

}  // namespace myxo
