#include <gtest/gtest.h>

#include "app/window/widgets/slider_scale.hpp"

namespace myxo::test {
namespace {

TEST(SliderScale, GivesRoundValuesAndReachesBothEnds) {
  const SliderScale scale({.value = 0.1, .low = 0, .high = 1});
  EXPECT_EQ(scale.value_at(0.123456), 0.123);
  EXPECT_EQ(scale.value_at(-0.2), 0);
  EXPECT_EQ(scale.value_at(1.2), 1);
}

TEST(SliderScale, ALogarithmicScaleGivesEachDecadeTheSameRoom) {
  const SliderScale scale({.value = 1.0, .low = 0.01, .high = 100, .logarithmic = true});
  EXPECT_NEAR(scale.fraction_of(0.1), 0.25, 1e-12);
  EXPECT_EQ(scale.value_at(0.75), 10);
}

TEST(SliderScale, AVastRangeIsCutDownToTheNeighbourhoodOfTheDefault) {
  const Value count = std::int64_t{250'000};
  const SliderScale scale(
      {.value = count, .low = 0, .high = 4e9, .logarithmic = true, .default_value = count});
  EXPECT_EQ(scale.value_at(0), 0);
  EXPECT_EQ(scale.value_at(scale.fraction_of(250'000)), 250'000);
  EXPECT_EQ(scale.value_at(1), 25'000'000);
  EXPECT_EQ(scale.fraction_of(1e9), 1);
}

}  // namespace
}  // namespace myxo::test
