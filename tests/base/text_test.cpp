#include "base/text.hpp"

#include <gmock/gmock.h>

namespace myxo::test {
namespace {

using testing::ElementsAre;

TEST(Text, ANumberMustBeTheWholeTextAndFitItsType) {
  EXPECT_EQ(parse_number<int>(" +42\n"), 42);
  EXPECT_EQ(parse_number<double>("-2.5e3"), -2500);
  for (const char* text : {"", "+", "4 2", "1.5", "12px", "+-3", "99999999999"}) {
    EXPECT_FALSE(parse_number<int>(text)) << text;
  }
}

TEST(Text, SplittingAndJoiningKeepEmptyParts) {
  EXPECT_THAT(split(",a,,b", ','), ElementsAre("", "a", "", "b"));
  EXPECT_EQ(join({"", "a", "", "b"}, ","), ",a,,b");
}

TEST(Text, AReplacementIsNotItselfReplaced) {
  EXPECT_EQ(replace_all("a-a", "a", "aa"), "aa-aa");
}

TEST(Text, AMisspeltNameGetsTheNearestAndAStrangeOneTheChoices) {
  const std::vector<std::string> known{"reach", "trail.evaporation"};
  EXPECT_EQ(suggest("Raech", known), "Did you mean 'reach'?");
  EXPECT_EQ(suggest("evaporation", known), "Did you mean 'trail.evaporation'?");
  EXPECT_EQ(suggest("gravity", known), "Choose from: reach, trail.evaporation.");
}

TEST(Suggestions, OnlyANameThatIsATypoOrTwoAwayIsSuggested) {
  const std::vector<std::string> known{"fireworks",        "x", "reach", "maze", "fields.trail.haze",
                                       "trail.evaporation"};
  for (const char* far : {"WireWorld", "y", "react_to", "mice", "fields.trail.size", "fields.food.haze"})
    EXPECT_EQ(nearest_name(far, known), std::nullopt) << far;
  for (const auto& [typo, meant] : {std::pair{"firewrok", "fireworks"},
                                    {"X", "x"},
                                    {"mzae", "maze"},
                                    {"evaporaton", "trail.evaporation"},
                                    {"trail_evaporation", "trail.evaporation"},
                                    {"feilds.trial.haze", "fields.trail.haze"}})
    EXPECT_EQ(nearest_name(typo, known), meant) << typo;
}

TEST(Text, SizesAreInPowersOfTen) {
  EXPECT_EQ(format_bytes(1500), "1.5 kB");
  EXPECT_EQ(format_bytes(6'400'000'000), "6.4 GB");
}

}  // namespace
}  // namespace myxo::test
