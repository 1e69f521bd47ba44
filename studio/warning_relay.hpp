#pragma once

#include <unistd.h>

#include "sim/simulation.hpp"

namespace myxo {

// On a terminal, a line overwrites the progress line.
inline void show_printed(const std::vector<std::string>& lines) {
  for (const std::string& line : lines)
    std::fprintf(stderr, "%s%s\n", isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "", line.c_str());
}

using WarningHandler = std::function<void(const std::vector<std::string>& warnings)>;

// Passes on each of a simulation's warnings once: those that it has at the start, and those that the run
// adds. What the rules print goes to stderr.
class WarningRelay {
 public:
  WarningRelay(Simulation& simulation, WarningHandler handler)
      : simulation_(simulation), handler_(std::move(handler)) {
    pass_on_new();
  }
  WarningRelay(const WarningRelay&) = delete;
  WarningRelay& operator=(const WarningRelay&) = delete;
  ~WarningRelay() { pass_on_new(); }

  void pass_on_new() {
    show_printed(simulation_.take_printed());
    const std::vector<std::string> all = simulation_.warnings();
    if (all.size() > passed_) handler_({all.begin() + static_cast<std::ptrdiff_t>(passed_), all.end()});
    passed_ = all.size();
  }

 private:
  Simulation& simulation_;
  WarningHandler handler_;
  std::size_t passed_ = 0;
};

}  // namespace myxo
