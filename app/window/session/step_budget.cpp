#include "app/window/session/step_budget.hpp"

#include <algorithm>
#include <cmath>

namespace myxo {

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

}  // namespace myxo
