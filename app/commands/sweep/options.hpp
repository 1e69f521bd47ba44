#pragma once

#include "base/files.hpp"
#include "sim/scene/scene.hpp"

namespace myxo {

struct SweepOptions {
  Path output;
  std::vector<Override> varied;
  std::uint64_t repeats = 1;
  std::optional<std::uint64_t> steps;  // Unless given, to `until` or the halt, or 1,000 if there is neither.
  std::vector<std::string> until;
  std::uint64_t every = 0;  // At 0, a run has one row.
  std::string shard = "1/1";
  bool force = false;
};

}  // namespace myxo
