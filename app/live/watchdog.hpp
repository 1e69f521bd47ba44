#pragma once

#include <atomic>
#include <functional>

#include "compute/device.hpp"

namespace myxo {

// The deadline of a trial, kept by a thread of the child. Time spent compiling does not count. It ends the
// process as soon as standard input is closed, which means that the parent has gone.
// It must live until the process ends.
class Watchdog {
 public:
  // `expire` is called on the watchdog's thread, and does not return.
  Watchdog(const Device& device, std::function<void()> expire);

  // Starts the time afresh, for the next thing to be run.
  void allow(double seconds) { allowance_ = seconds; }

 private:
  void watch();

  const Device& device_;
  std::function<void()> expire_;
  std::atomic<double> allowance_ = 0;  // One that the thread has not yet taken up, or zero.
};

}  // namespace myxo
