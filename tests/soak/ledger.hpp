#pragma once

#include <sys/types.h>

#include "tests/soak/diagnostics.hpp"

namespace myxo::test::soak {

// What the window holds each time that it is back in the same scene, paused, at the same size.
class Ledger {
 public:
  void add(const Diagnostics& state, pid_t process);
  std::string latest() const;

  // A line for each thing that is held, which compares the early returns with the late ones.
  std::string table() const;
  // The things that have grown by more than they may.
  std::vector<std::string> growths() const;

 private:
  std::pair<double, double> early_and_late(std::size_t column) const;

  std::vector<std::vector<double>> rows_;
};

}  // namespace myxo::test::soak
