// Most benchmarks need a GPU at their real size. Here each kind runs on a tiny world, and no time is judged.

#include <cstdlib>

#include "app/bench/benchmark.hpp"
#include "tests/app/window/screen.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class Benchmarks : public testing::Test, protected ScratchFolder {
 protected:
  Benchmarks() { setenv("XDG_DATA_HOME", path("data").c_str(), 1); }

  static Benchmark tiny(const Settings& settings = {}) {
    Settings all{"world.size=64x64"};
    all.insert(all.end(), settings.begin(), settings.end());
    return {.scene = scene_of("life", all), .steps = 40, .runs = 2, .window = {640, 480}, .film = {160, 90}};
  }
};

TEST_F(Benchmarks, ThoseWithoutAWindowRunToTheirEnd) {
  EXPECT_EQ(bench_film(cpu_device(), tiny())["distinct_frames"], 40);
  EXPECT_GT(bench_sweep(cpu_device(), tiny())["s"], 0);
  EXPECT_EQ(bench_halt(cpu_device(), {.scene = scene_of("membranes-queens", {"n=4"})})["hash"],
            Json::parse(run({"myxo", "run", "membranes-queens", "--set", "n=4", "--json"}).output)["hash"]);
}

TEST_F(Benchmarks, TheComparisonWithGollyRunsToItsEnd) {
  if (!is_on_path("bgolly")) GTEST_SKIP() << "bgolly is not installed.";
  Benchmark soup = tiny({"world.edges=open"});
  soup.peer = "QuickLife";
  EXPECT_TRUE(bench_against_golly(cpu_device(), soup).contains("times_as_fast"));
}

TEST_F(Benchmarks, ThoseInTheWindowRunToTheirEnd) {
  const window::Screen screen;
  setenv("DISPLAY", screen.name().c_str(), 1);
  EXPECT_GT(bench_window(cpu_device(), tiny())["longest_launch_ms"], 0);
  EXPECT_GT(bench_live_recording(cpu_device(), tiny())["distinct_frames"], 1);

  Child start({"myxo", "bench", "start", "--json"}, screen.name());
  ASSERT_EQ(start.finish(), 0) << start.errors();
  EXPECT_GT(Json::parse(start.output())["benchmarks"]["start"]["s_to_first_frame"], 0);
}

}  // namespace
}  // namespace myxo::test
