#pragma once

#include "sim/simulation.hpp"

namespace myxo {

using WarningHandler = std::function<void(const std::vector<std::string>& warnings)>;

// Passes on each of a simulation's warnings once: those that it has at the start, and those that the run
// adds.
class WarningRelay {
 public:
  WarningRelay(const Simulation& simulation, WarningHandler handler)
      : simulation_(simulation), handler_(std::move(handler)) {
    pass_on_new();
  }
  WarningRelay(const WarningRelay&) = delete;
  WarningRelay& operator=(const WarningRelay&) = delete;
  ~WarningRelay() { pass_on_new(); }

  void pass_on_new() {
    const std::vector<std::string> all = simulation_.warnings();
    if (all.size() > passed_) handler_({all.begin() + static_cast<std::ptrdiff_t>(passed_), all.end()});
    passed_ = all.size();
  }

 private:
  const Simulation& simulation_;
  WarningHandler handler_;
  std::size_t passed_ = 0;
};

}  // namespace myxo
