#include "compute/slicer.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using Slices = std::vector<std::uint32_t>;

// A fake device, whose launches take as long as the test says.
struct FakeDevice {
  struct Lap final : backend::Timing {
    explicit Lap(double milliseconds) : length(milliseconds) {}
    void wait() override {}
    double milliseconds() override { return length; }
    double length;
  };

  Slices run(std::uint32_t rows, std::uint64_t width = 1) {
    Slices slices;
    slicer.run(rows, width, [&](std::uint32_t first, std::uint32_t count, bool timed) {
      EXPECT_EQ(first, std::reduce(slices.begin(), slices.end()));
      slices.push_back(count);
      timings += timed ? 1 : 0;
      return Event(timed ? std::make_shared<Lap>(count * milliseconds_a_row) : nullptr);
    });
    EXPECT_EQ(std::reduce(slices.begin(), slices.end()), rows);
    return slices;
  }

  double milliseconds_a_row = 0;
  Slicer slicer{100};
  int timings = 0;
};

TEST(Slicer, SlowWorkIsCutIntoShortLaunches) {
  FakeDevice device{.milliseconds_a_row = 0.01};
  EXPECT_EQ(device.run(1'000'000).front(), 100);
  EXPECT_THAT(device.run(1'000'000), testing::Each(testing::AllOf(testing::Le(5000), testing::Ge(4000))));
}

TEST(Slicer, QuickWorkSoonGoesInOneLaunchAndIsSeldomTimed) {
  FakeDevice device{.milliseconds_a_row = 1e-7};
  EXPECT_THAT(device.run(1'000'000), testing::SizeIs(testing::Le(5)));
  device.run(1'000'000);
  device.timings = 0;
  for (int step = 0; step < 64; ++step) EXPECT_EQ(device.run(1'000'000), Slices{1'000'000});
  EXPECT_EQ(device.timings, 2);
  device.slicer.start_afresh();
  EXPECT_EQ(device.run(1'000'000).front(), 100);
}

TEST(Slicer, NeverCutsBelowItsLeastOrInsideARow) {
  FakeDevice device{.milliseconds_a_row = 1000};
  EXPECT_EQ(device.run(100), Slices{100});
  EXPECT_EQ(device.timings, 0);
  EXPECT_EQ(device.run(300), Slices(3, 100));
  EXPECT_EQ(device.run(3, 1000), Slices(3, 1));
}

MYXO_ON_EACH_DEVICE(SlicedRules);

// Every kind of rule has more items here than a card runs at once. The plain engine does not slice its
// launches.
TEST_P(SlicedRules, GiveWhatOneLaunchWould) {
  if (device().info().is_cpu) GTEST_SKIP() << "A CPU has no watchdog.";
  const ScratchFolder scratch;
  const Scene scene{
      scratch.model("world.size = [1500, 1100]\nfields.heat = { diffusion = 0.5, drop = 1 }\n"
                    "layers.mud = {}\nbreeds.bug.count = 1500001",
                    R"(
void patch_step(Patch self, World* w) { set_layer(w, mud, random_int(w, 9)); }
void bug_step(Bug* self, World* w) { claim(w, ahead(w, self, 0, 1)); }
void bug_settle(Bug* self, World* w, bool won) { if (won && forward(w, self, 1)) deposit(w, heat, self, 1); }
float measure_muddy(Patch self, World* w) { return layer_at(w, mud, self) * 0.3 + self.y; }
float measure_warm(Bug* self, World* w) { return field_at(w, heat, here(self)); }
Colour patch_colour(Patch self, World* w) { return rgb(layer_at(w, mud, self) / 9.0, self.y / 1100.0, 0); }
Colour bug_colour(Bug* self, World* w) { return rgb(0, 0, id(self) % 7); }
)")};
  const auto outcome_of = [&](Engine engine) {
    const auto world = open_simulation(device(), scene, engine);
    world->step(3);
    return std::tuple{world->hash(), measure(*world, "muddy"), measure(*world, "warm"),
                      paint_frame(device(), *world, {1200, 900})};
  };
  EXPECT_TRUE(outcome_of(Engine::tuned) == outcome_of(Engine::plain));
}

}  // namespace
}  // namespace myxo::test
