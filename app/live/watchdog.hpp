#pragma once

#include <atomic>
#include <functional>

#include "compute/device.hpp"

namespace myxo {

// Enforces the deadline of a trial from a thread of the child, and does not count time spent compiling. It
// also ends the process when standard input is closed, which means that the parent has gone. A Watchdog must
// live until the process ends.
class Watchdog {
 public:
  // `expire` is called on the watchdog's thread, and does not return.
  Watchdog(const Device& device, std::function<void()> expire);

  // Restarts the timer for the next stage.
  void allow(double seconds) { allowance_ = seconds; }

 private:
  void watch();

  const Device& device_;
  std::function<void()> expire_;
  std::atomic<double> allowance_ = 0;  // A new limit that the thread has not yet read, or zero.
};

}  // namespace myxo
