#include <gmock/gmock.h>

#include "compute/batch/batch.hpp"
#include "studio/sweep/sweep.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/every_construct.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

MYXO_ON_EACH_DEVICE(Batches);

// Returns how many runs were batched.
std::uint64_t expect_same_rows(Device& device, const Scene& scene, const Settings& varied) {
  const ScratchFolder scratch;
  SweepOptions options{.output = scratch.path("single.csv"),
                       .varied = scene_of("", varied).settings,
                       .repeats = 3,
                       .steps = 12,
                       .every = 5,
                       .batch = 1};
  sweep(device, scene, options);
  options.output = scratch.path("batched.csv");
  options.batch = 5;
  const SweepSummary summary = sweep(device, scene, options);
  EXPECT_EQ(scratch.read("batched.csv"), scratch.read("single.csv")) << scene.name;
  return summary.batched;
}

TEST_P(Batches, GiveTheRowsOfSingleRunsForBirthsClaimsAndWorldsOfOtherSizes) {
  EXPECT_EQ(
      expect_same_rows(device(),
                       scene_of("predators", {"start=scattered", "prey.density=0.5", "predator.density=0.1"}),
                       {"world.size=9x7,60x50"}),
      6);
  // Compiling all the other kernels again takes a CPU too long.
  if (device().info().is_cpu) return;
  const ScratchFolder scratch;
  EXPECT_EQ(
      expect_same_rows(device(), {scratch.write("everything.model", every_construct)}, {"crab.count=2,9"}),
      6);
  EXPECT_EQ(expect_same_rows(device(), scene_of("life", {"world.size=50x40"}), {"life.density=0.2,0.4"}), 6);
  EXPECT_EQ(expect_same_rows(device(), {"membranes-pond"}, {}), 3);
}

TEST_P(Batches, LeaveARunThatDoesNotFitToBeDoneAlone) {
  const ScratchFolder scratch;
  const SweepOptions options{.output = scratch.path("runs.csv"),
                             .varied = {{"world.size", "8x8,4100x4100,9x9"}},
                             .steps = 0,
                             .batch = 3};
  EXPECT_EQ(sweep(device(), {scratch.write("a.model", "world 8 x 8\nlayer a")}, options).batched, 2);
  EXPECT_THAT(scratch.read("runs.csv"), testing::ContainsRegex("8x8,.*done.*4100x4100,.*done.*9x9,.*done"));
}

TEST_P(Batches, MembersKeepTheirOwnBuffersThroughFillsCopiesAndOddBytes) {
  Batch batch(device(), 9, 1 << 20);
  batch.for_each(batch.size(), [&](std::size_t i) {
    Device& member = batch.member(i);
    for (std::size_t round = 0; round <= i; ++round) {
      Buffer long_one = member.buffer(301 + i);
      Buffer short_one = member.buffer(7);
      long_one.fill(i);
      short_one.write(std::vector<std::uint8_t>{1, 2, 3, 4, 5}, 1);
      long_one.copy_from(short_one);
      EXPECT_THAT(long_one.read<std::uint8_t>(5, 3), testing::ElementsAre(3, 4, 5, 0, i));
      EXPECT_EQ(long_one.read_one<std::uint8_t>(300 + i), i);
    }
  });
  EXPECT_THAT(error_from([&] { batch.for_each(2, [&](std::size_t i) { batch.member(i).buffer(i << 21); }); }),
              testing::HasSubstr("used up"));
}

}  // namespace
}  // namespace myxo::test
