#pragma once

#include <sys/types.h>

#include "tests/soak/diagnostics.hpp"

namespace myxo::test::soak {

// Samples the window's memory, files and threads whenever it is back in the baseline scene, paused and at the
// usual size.
class ResourceLog {
 public:
  void add(const Diagnostics& state, pid_t process);
  std::string latest() const;

  // Returns a line for each resource, which compares the early samples with the late ones.
  std::string table() const;
  // Returns the resources that have grown by more than is allowed.
  std::vector<std::string> grown_resources() const;

 private:
  std::pair<double, double> early_and_late(std::size_t column) const;

  std::vector<std::vector<double>> rows_;
};

}  // namespace myxo::test::soak
