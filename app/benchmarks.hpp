#pragma once

#include "sim/parameters.hpp"
#include "sim/scene.hpp"

namespace myxo {

// An entry of assets/lists/bench.toml.
struct Benchmark {
  std::string name;
  Scene scene;
  bool for_cpu = false;
  std::optional<Size> window;
  int warm_up = 0;
  int steps = 0;         // Without any, it runs to the halt.
  std::string measure;   // One that says how much work a step was.
  std::string peer;      // An algorithm of bgolly's.
  int bytes_a_cell = 0;  // That a step must move, if memory is what bounds it.
  int runs = 0;          // Of a sweep.
  int edits = 0;
  std::optional<Size> film;
};

// Those that are named, which may be files too, or else all that suit this kind of device.
std::vector<Benchmark> choose_benchmarks(const std::vector<std::string>& wanted, bool on_cpu);

}  // namespace myxo
