#include <gtest/gtest.h>

#include "app/window/pacing.hpp"
#include "app/window/slider_scale.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

TEST(StepBudget, FractionsOfAStepAddUp) {
  StepBudget budget(0.01);
  std::uint64_t steps = 0;
  for (int frame = 0; frame < 100; ++frame) steps += budget.steps_due(0.25);
  EXPECT_EQ(steps, 25);
}

TEST(StepBudget, TakesAsManyStepsAsFitAndAtLeastOne) {
  const auto settled_steps = [](double speed, double seconds_a_step) {
    StepBudget budget(0.01);
    std::uint64_t steps = 0;
    for (int frame = 0; frame < 60; ++frame) {
      steps = budget.steps_due(speed);
      budget.learn(steps, static_cast<double>(steps) * seconds_a_step);
    }
    return static_cast<double>(steps);
  };
  EXPECT_EQ(settled_steps(1000, 1e-6), 1000);
  EXPECT_NEAR(settled_steps(1000, 1e-3), 10, 1);
  EXPECT_EQ(settled_steps(1000, 0.5), 1);
}

TEST(SliderScale, GivesRoundValuesAndReachesBothEnds) {
  const SliderScale scale({.value = 0.1, .low = 0, .high = 1});
  EXPECT_EQ(scale.value_at(0.123456), 0.123);
  EXPECT_EQ(scale.value_at(-0.2), 0);
  EXPECT_EQ(scale.value_at(1.2), 1);
}

TEST(SliderScale, ALogarithmicScaleGivesEachDecadeTheSameRoom) {
  const SliderScale scale({.value = 1.0, .low = 0.01, .high = 100, .logarithmic = true});
  EXPECT_NEAR(scale.share_of(0.1), 0.25, 1e-12);
  EXPECT_EQ(scale.value_at(0.75), 10);
}

TEST(SliderScale, AVastRangeIsCutDownToTheNeighbourhoodOfTheDefault) {
  const Value count = std::int64_t{250'000};
  const SliderScale scale(
      {.value = count, .low = 0, .high = 4e9, .logarithmic = true, .default_value = count});
  EXPECT_EQ(scale.value_at(0), 0);
  EXPECT_EQ(scale.value_at(scale.share_of(250'000)), 250'000);
  EXPECT_EQ(scale.value_at(1), 25'000'000);
  EXPECT_EQ(scale.share_of(1e9), 1);
}

TEST(Wording, NumbersAreGroupedOrRounded) {
  EXPECT_EQ(readable(100'000'000), "100,000,000");
  EXPECT_EQ(readable(-1234), "-1,234");
  EXPECT_EQ(readable(0.123456), "0.1235");
}

TEST(Wording, LinesAreJoinedAndParagraphsKept) {
  EXPECT_EQ(unwrapped("One\ntwo.\n\nThree.\n"), "One two.\n\nThree.");
  EXPECT_EQ(unwrapped(""), "");
}

}  // namespace
}  // namespace myxo
