#pragma once

#include "studio/sweep/options.hpp"
#include "studio/warning_relay.hpp"

namespace myxo {

struct SweepSummary {
  std::uint64_t runs = 0;     // How many runs the shard has.
  std::uint64_t found = 0;    // How many of them were in the file already.
  std::uint64_t faults = 0;   // How many of the others ended in a fault.
  std::uint64_t batched = 0;  // How many were done in batches.
};

// A sweep prints nothing itself, and reports through these.
struct SweepCallbacks {
  WarningHandler warn = [](const std::vector<std::string>& /*warnings*/) {};
  // Called before the first run and after each. `total` leaves out the runs that were in the file already.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress = [](std::uint64_t, std::uint64_t) {};
};

// Does each run that the output file still lacks. Small worlds run in batches, which give the same rows.
SweepSummary sweep(Device& device, const Scene& scene, const SweepOptions& options,
                   const SweepCallbacks& callbacks = {});

}  // namespace myxo
