#include "app/window/toolkit/timing.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace myxo {

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void FrameLimiter::wait(double frames_per_second) {
  // The limit is a little above the refresh rate, so that vsync sets the pace where it works.
  due_ = std::max(due_ + (0.99 / frames_per_second), now());
  std::this_thread::sleep_for(std::chrono::duration<double>(due_ - now()));
}

void RateMeter::add_frame(double seconds, std::uint64_t steps) {
  seconds_ += seconds;
  steps_ += static_cast<double>(steps);
  ++frames_;
  if (seconds_ < 0.5) return;
  steps_per_second_ = steps_ / seconds_;
  seconds_per_frame_ = seconds_ / frames_;
  seconds_ = 0;
  steps_ = 0;
  frames_ = 0;
}

bool Throttle::allows(WakeTimer& wake_timer) {
  if (now() < due_) {
    wake_timer.wake_at(due_);
    return false;
  }
  began_ = now();
  due_ = began_ + seconds_;
  return true;
}

void Throttle::finish() {
  constexpr double fraction_of_time = 0.05;
  // The lesser of the last two costs is used, since one call may have had to compile a kernel.
  const double cost = now() - began_;
  due_ = std::max(due_, began_ + (std::min(cost, std::exchange(last_cost_, cost)) / fraction_of_time));
}

}  // namespace myxo
