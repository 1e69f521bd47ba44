#include <gtest/gtest.h>

#include "tests/fuzz/target.hpp"

namespace myxo::fuzz {
namespace {

class Fuzzed : public testing::TestWithParam<NamedTarget> {};
INSTANTIATE_TEST_SUITE_P(Each, Fuzzed, testing::ValuesIn(all_targets()),
                         [](const auto& instance) { return instance.param.name; });

TEST_P(Fuzzed, ReaderTakesChangedSamplesSoundlyOrRefusesThem) {
  constexpr int runs = 300;
  const Target target = GetParam().make();
  for (const std::string& seed : target.seeds) ASSERT_TRUE(target.read(seed)) << seed;
  std::mt19937 random(target.seeds.size());
  int taken = 0;
  for (int run = 0; run < runs; ++run) {
    const std::string bytes = mutated(target.seeds[run % target.seeds.size()], target.seeds, random);
    ASSERT_NO_THROW(taken += target.read(bytes) ? 1 : 0) << testing::PrintToString(bytes);
  }
  // Some inputs must be accepted and some refused, or the mutations would show nothing.
  EXPECT_GT(taken, 0);
  EXPECT_LT(taken, runs);
}

}  // namespace
}  // namespace myxo::fuzz
