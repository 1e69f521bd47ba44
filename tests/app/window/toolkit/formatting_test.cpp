#include <gtest/gtest.h>

#include <cmath>

#include "app/window/toolkit/formatting.hpp"

namespace myxo::test {
namespace {

TEST(Formatting, NumbersAreGroupedOrRounded) {
  EXPECT_EQ(readable(100'000'000), "100,000,000");
  EXPECT_EQ(readable(-1234), "-1,234");
  EXPECT_EQ(readable(0.123456), "0.1235");
  EXPECT_EQ(readable(NAN), "\u2013");
  EXPECT_EQ(readable_value(0.100909091), "0.1009");
  EXPECT_EQ(readable_value(Numbers{Numbers::Shape::vec2, {1.0 / 3, 2}}), "0.3333, 2");
  EXPECT_EQ(readable_value(std::int64_t{123'456}), "123456");
}

TEST(Formatting, LinesAreJoinedAndParagraphsKept) {
  EXPECT_EQ(unwrapped("One\ntwo.\n\nThree.\n"), "One two.\n\nThree.");
  EXPECT_EQ(unwrapped(""), "");
}

}  // namespace
}  // namespace myxo::test
