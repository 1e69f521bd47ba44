#include <gtest/gtest.h>

#include "app/window/session/step_budget.hpp"

namespace myxo::test {
namespace {

// Returns the number of steps that one frame takes on a fake device.
double frame_of(StepBudget& budget, double speed, double seconds_a_step, double seconds_a_batch = 0) {
  return static_cast<double>(budget.spend(speed, [&](std::uint64_t steps) {
    return seconds_a_batch + (static_cast<double>(steps) * seconds_a_step);
  }));
}

TEST(StepBudget, FractionsOfAStepAddUp) {
  StepBudget budget(0.01);
  double steps = 0;
  for (int frame = 0; frame < 100; ++frame) steps += frame_of(budget, 0.25, 1e-6);
  EXPECT_EQ(steps, 25);
}

TEST(StepBudget, TakesAsManyStepsAsFitAndAtLeastOneFromTheFirstFrameOn) {
  StepBudget budget(0.01);
  EXPECT_EQ(frame_of(budget, 100'000, 1e-8, 1e-4), 100'000);
  budget.forget();
  EXPECT_NEAR(frame_of(budget, 100'000, 1e-3), 10, 1);
  budget.forget();
  EXPECT_EQ(frame_of(budget, 100'000, 0.5), 1);
}

TEST(StepBudget, OneSlowFrameIsEnoughToLearnFrom) {
  StepBudget budget(0.01);
  frame_of(budget, 1000, 1e-6);
  frame_of(budget, 1000, 1e-3);
  EXPECT_NEAR(frame_of(budget, 1000, 1e-3), 10, 1);
}

}  // namespace
}  // namespace myxo::test
