#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// On stderr.
void print_warnings(const std::vector<std::string>& warnings);

// Prints each of a simulation's warnings once: those that it has at the start, and those that the run adds.
class WarningPrinter {
 public:
  explicit WarningPrinter(const Simulation& simulation) : simulation_(simulation) { print_new(); }
  WarningPrinter(const WarningPrinter&) = delete;
  WarningPrinter& operator=(const WarningPrinter&) = delete;
  ~WarningPrinter() { print_new(); }

  void print_new();

 private:
  const Simulation& simulation_;
  std::size_t printed_ = 0;
};

}  // namespace myxo
