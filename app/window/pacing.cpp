#include "app/window/pacing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>
#include <utility>

namespace myxo {

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::uint64_t StepBudget::spend(double speed, const Stepper& step) {
  constexpr double growth = 4;
  owed_ += speed;
  const double due = std::floor(owed_);
  owed_ -= due;

  double done = 0;
  double seconds_left = seconds_;
  for (double batch = std::min(due, largest_batch_); batch >= 1;) {
    const std::optional<double> taken = step(static_cast<std::uint64_t>(batch));
    if (!taken) break;
    done += batch;
    seconds_left -= *taken;
    const double steps_a_second = batch / std::max(*taken, 1e-9);
    largest_batch_ =
        std::clamp(std::floor(steps_a_second * seconds_), 1.0, std::max(largest_batch_, growth * batch));
    // A small batch is mostly overhead, which would make the steps seem slower than they are.
    if (seconds_left < seconds_ / 4) break;
    batch = std::min({due - done, largest_batch_, std::floor(steps_a_second * seconds_left)});
  }
  return static_cast<std::uint64_t>(done);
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
  began_ = now();
  due_ = began_ + seconds_;
  return true;
}

void Throttle::finish() {
  constexpr double share_of_time = 0.05;
  // A reading that had to compile a kernel says nothing of the next.
  const double cost = now() - began_;
  due_ = std::max(due_, began_ + (std::min(cost, std::exchange(last_cost_, cost)) / share_of_time));
}

}  // namespace myxo
