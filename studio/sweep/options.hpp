#pragma once

#include "base/files.hpp"
#include "sim/scene/scene.hpp"

namespace myxo {

struct SweepOptions {
  Path output;
  std::vector<Override> varied;
  std::uint64_t repeats = 1;
  std::optional<std::uint64_t> steps;  // By default, Run::default_step_count.
  std::vector<std::string> until;
  std::uint64_t every = 0;  // The steps between rows. At 0, a run has only its last row.
  std::string shard = "1/1";
  std::uint64_t batch = 0;  // How many runs are done at once. At 0, it is what suits the device.
  bool force = false;
};

}  // namespace myxo
