#include "sim/parameters/colour.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace myxo::test {
namespace {

TEST(Colours, EveryLevelDecodesToTheFloatNearestItsLight) {
  for (int level = 11; level < 256; ++level) {
    const float value = static_cast<float>(level) / 255;
    EXPECT_EQ(Colour{value}.linear().r, static_cast<float>(std::pow((value + 0.055) / 1.055, 2.4))) << level;
  }
}

}  // namespace
}  // namespace myxo::test
