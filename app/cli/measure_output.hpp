#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Prints the step, the hash, the measures and any compartments, as text or as one JSON object.
void print_results(const Device& device, Simulation& simulation, bool json);

// The file of `myxo run --csv`, with a row of measures for each step.
class MeasureTable {
 public:
  explicit MeasureTable(const Path& path) : path_(path), file_(path) {}

  void add_row(Simulation& simulation);
  // Returns a sentence that says what the file holds.
  std::string finish();

 private:
  Path path_;
  OutputFile file_;
  std::optional<std::uint64_t> last_step_;  // Empty before the first row, and after a write has failed.
};

}  // namespace myxo
