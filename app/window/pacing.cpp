#include "app/window/pacing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

namespace myxo {

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::uint64_t StepBudget::steps_due(double speed) {
  owed_ += std::min(speed, affordable_);
  const double whole = std::floor(owed_);
  owed_ -= whole;
  return static_cast<std::uint64_t>(whole);
}

void StepBudget::learn(std::uint64_t steps, double seconds_taken) {
  const auto count = static_cast<double>(steps);
  // A few quick steps say little about many, so the allowance grows by stages.
  const double fitting = std::clamp(count * seconds_ / std::max(seconds_taken, 1e-6), 1.0, 4 * count);
  affordable_ = std::lerp(affordable_, fitting, 0.3);
}

void FrameLimiter::wait(double frames_per_second) {
  // Running a little fast leaves a display that does set the pace in charge.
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

bool Throttle::allows(Alarm& alarm) {
  if (now() < due_) {
    alarm.set(due_);
    return false;
  }
  due_ = now() + seconds_;
  return true;
}

}  // namespace myxo
