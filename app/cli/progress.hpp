#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <thread>

#include "studio/sweep/sweep.hpp"

namespace myxo {

// A line on stderr that counts up and then clears itself. It shows only on a terminal.
class Progress {
 public:
  // The total of a run whose end is not known.
  static constexpr std::uint64_t endless = UINT64_MAX;

  Progress(std::string unit, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::uint64_t done);

 private:
  using SteadyClock = std::chrono::steady_clock;

  std::string unit_;
  std::uint64_t total_;
  bool on_terminal_;
  SteadyClock::time_point start_ = SteadyClock::now();
  SteadyClock::time_point last_shown_ = start_;
};

// For as long as it lives, counts the seconds on stderr, since a device's compiler can take many. It shows
// only on a terminal.
class WaitNotice {
 public:
  WaitNotice();

 private:
  std::jthread counter_;
};

auto with_wait_notice(const auto& open) {
  const WaitNotice notice;
  return open();
}

class Run;

// Takes `steps` steps, or fewer if the rules halt or the user interrupts, and calls `between` after each
// batch. Returns `steps` unless it stopped early.
std::uint64_t step_with_progress(Run& run, std::uint64_t steps, const std::function<void()>& between = {});

// Runs a sweep, and prints its progress and its warnings.
SweepSummary sweep_with_progress(Device& device, const Scene& scene, const SweepOptions& options);

}  // namespace myxo
