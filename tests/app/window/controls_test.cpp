#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "app/window/chart_scale.hpp"
#include "app/window/flight.hpp"
#include "app/window/history.hpp"
#include "app/window/pacing.hpp"
#include "app/window/slider_scale.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

// The steps of one frame, on a make-believe device.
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

TEST(Flight, JoinsItsEndsAndNeverJumpsWhateverTheScales) {
  const Framing close{{3, -4}, 10};
  for (const Framing& other : {close, {close.centre, 1e9}, {{1e9, 0}, 10}, {{-2e6, 5e5}, 1e7}}) {
    for (const auto& [from, to] : {std::pair(close, other), std::pair(other, close)}) {
      const Flight flight(from, to);
      Framing last = from;
      for (int frame = 0; frame <= 200; ++frame) {
        const Framing next = flight.at(frame / 200.0);
        ASSERT_NEAR(next.span / last.span, 1, 0.25);
        ASSERT_LT(glm::distance(next.centre, last.centre), 0.25 * last.span);
        last = next;
      }
      EXPECT_NEAR(last.span / to.span, 1, 1e-6);
      EXPECT_LT(glm::distance(last.centre, to.centre), 1e-6 * to.span);
    }
  }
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
  EXPECT_EQ(readable(NAN), "\u2013");
  EXPECT_EQ(readable_value(0.100909091), "0.1009");
  EXPECT_EQ(readable_value(Numbers{Numbers::Shape::vec2, {1.0 / 3, 2}}), "0.3333, 2");
  EXPECT_EQ(readable_value(std::int64_t{123'456}), "123456");
}

TEST(History, AMeasureWithNoValueIsAGapInItsPlotAndAnEmptyCell) {
  History history;
  std::uint64_t step = 0;
  for (const double age : std::vector<double>{NAN, 1, 2, NAN, NAN, 3}) history.add(step++, {{"age", age}});
  using Stretches = std::vector<std::pair<std::size_t, std::size_t>>;
  EXPECT_EQ(stretches_of(history.values(0)), (Stretches{{1, 3}, {5, 6}}));
  EXPECT_EQ(finite_range(history.values(0)), std::pair(1.0, 3.0));
  EXPECT_EQ(history.table(), "step,age\n0,\n1,1\n2,2\n3,\n4,\n5,3\n");
}

TEST(Wording, LinesAreJoinedAndParagraphsKept) {
  EXPECT_EQ(unwrapped("One\ntwo.\n\nThree.\n"), "One two.\n\nThree.");
  EXPECT_EQ(unwrapped(""), "");
}

}  // namespace
}  // namespace myxo
