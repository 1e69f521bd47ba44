#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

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
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  std::uint64_t total_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
};

class Run;

// Takes so many steps, or fewer if the rules halt or an Interruption comes, and calls `between` now and then.
// Returns `steps` unless it stopped early.
std::uint64_t step_with_progress(Run& run, std::uint64_t steps, const std::function<void()>& between = {});

}  // namespace myxo
