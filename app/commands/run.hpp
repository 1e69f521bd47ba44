#pragma once

#include "sim/simulation.hpp"

namespace myxo {

struct RunOptions {
  std::optional<std::uint64_t> steps;  // By default, Run::default_step_count.
  bool json = false;
  bool trace = false;
  std::optional<Path> csv;
  std::vector<Override> exports;
  std::optional<Path> save;
  bool force = false;
};

// `myxo run`. The compatibility tests call it directly, on each device.
void run_command(Device& device, const Scene& scene, const RunOptions& options);

}  // namespace myxo
