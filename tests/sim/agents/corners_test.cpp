// The corners of worlds, as docs/reference/limits.md defines them.

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/chart_scale.hpp"
#include "render/caption.hpp"
#include "sim/state.hpp"
#include "studio/run.hpp"
#include "studio/saving/packed_scene.hpp"
#include "studio/saving/saved_scene.hpp"
#include "studio/script/script.hpp"
#include "tests/sim/agents/agent_columns.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::uint64_t two_to_the_32 = std::uint64_t{1} << 32;

// Each draws a number, and then tries a move of `stride` divided by `divisor`.
Scene rovers(const ScratchFolder& scratch, const Settings& settings, const Settings& loads = {}) {
  return scene_of(scratch.model(R"(
world.size = [8, 8]
fields.scent.drop = 1
breeds.rover = { count = 20, state = { luck = 0, moved = false, clock = 0 } }
params.stride = { value = 1.0, range = [-40000, 40000] }
params.divisor = { value = 1.0, range = [0, 1] }
)",
                                R"(
void rover_step(Rover* self, World* w) {
  self->luck = random_int(w, 2000000000);
  self->clock = step_count(w);
  self->moved = forward(w, self, param(stride) / param(divisor));
  deposit(w, scent, self, 1);
})"),
                  settings, loads);
}

enum { rover_luck = heading + 1, rover_moved, rover_clock };

Settings one_rover(const ScratchFolder& scratch, const std::string& row) {
  return {"rover=" + scratch.write("rovers.csv", "x,y,heading\n" + row + "\n")};
}

// The same world, as if it had taken so many steps.
void put_clock_to(Simulation& simulation, std::uint64_t step) {
  const auto bytes_of = [](const std::function<void(StateWriter&)>& write) {
    SavedState state;
    MemoryWriter writer(state);
    write(writer);
    std::string bytes;
    for (const auto& piece : state.pieces)
      bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    return bytes;
  };
  std::string bytes = bytes_of([&](StateWriter& writer) { simulation.save(writer); });
  const std::string old =
      bytes_of([&](StateWriter& writer) { writer.put_number("step", simulation.steps_done()); });
  bytes.replace(bytes.find(old), old.size(),
                bytes_of([&](StateWriter& writer) { writer.put_number("step", step); }));
  SavedState state;
  MemoryWriter(state).write(std::as_bytes(std::span(bytes)));
  MemoryReader reader(state);
  simulation.restore(reader);
}

void expect_measures_and_a_picture(Device& device, Simulation& simulation) {
  for (const Measure& it : simulation.measures()) EXPECT_TRUE(std::isfinite(it.value)) << it.name;
  EXPECT_EQ(paint_frame(device, simulation, {16, 12}, true).back(), 255);
}

MYXO_ON_EACH_DEVICE(Corners);

TEST_P(Corners, AWorldOfNothingButWallKeepsAgentsThatAreDrawnAndHoldsNoScent) {
  const ScratchFolder scratch;
  const Settings solid{scratch.load("walls", {{8, 8}, std::vector<double>(64, 1)})};
  const auto world =
      open_simulation(device(), scene_of("physarum-classic", {"world.size=8x8", "cell.count=0"}, solid));
  world->draw({.brush = "trail", .radius = 100});
  world->draw({.brush = "cell", .from = {4, 4}, .to = {4, 4}, .radius = 0.5});
  world->step(40);
  EXPECT_EQ(measure(*world, "cell.count"), 1);
  EXPECT_EQ(measure(*world, "trail.max"), 0);
  expect_measures_and_a_picture(device(), *world);

  EXPECT_THAT(error_from([&] { open_simulation(device(), rovers(scratch, {"rover.apart=true"}, solid)); }),
              HasSubstr("20 agents of rover are to start apart, and 0 patches are free"));
}

TEST_P(Corners, AWorldWithNoAgentsRunsIsSavedAndTakesSomeFromTheBrush) {
  // Between them they claim, look at their neighbours, give birth and take means.
  for (const auto& [name, breed, settings] :
       {std::tuple<const char*, std::string, Settings>{
            "physarum-classic", "cell", {"cell.count=0", "world.size=32x24"}},
        {"flocking-classic", "bird", {"bird.count=0", "world.size=32x24"}},
        {"predators", "prey", {"prey.count=0", "predator.count=0", "world.size=32x24"}}}) {
    SCOPED_TRACE(name);
    const ScratchFolder scratch;
    const auto world = open_simulation(device(), scene_of(name, settings));
    world->step(40);
    put_clock_to(*world, 40);
    expect_measures_and_a_picture(device(), *world);
    EXPECT_THAT(scratch.agents(*world, breed), testing::IsEmpty());
    world->draw({.brush = breed, .from = {9, 9}, .to = {9, 9}});
    world->step(1);
    EXPECT_EQ(measure(*world, breed + ".count"), 1);
  }
}

TEST_P(Corners, MoreExclusiveAgentsThanPatchesShareThemEvenlyAndStayOnThem) {
  const ScratchFolder scratch;
  const auto world =
      open_simulation(device(), scene_of("physarum-classic", {"world.size=8x8", "cell.count=200"}));
  const auto heads = [&] {
    std::vector<int> counts(64);
    for (const auto& cell : scratch.agents(*world, "cell"))
      ++counts.at((8 * static_cast<int>(cell[y])) + static_cast<int>(cell[x]));
    return counts;
  };
  const std::vector<int> at_first = heads();
  EXPECT_THAT(at_first, testing::Each(testing::AnyOf(3, 4)));
  world->step(40);
  EXPECT_EQ(heads(), at_first);
}

TEST_P(Corners, TheLongestMoveWrapsOrIsBlockedAndALongerOneIsAFault) {
  const ScratchFolder scratch;
  const auto x_after = [&](const Settings& settings, bool meets_wall = false) {
    const auto world = open_simulation(device(), rovers(scratch, settings, one_rover(scratch, "1.25,1.5,0")));
    // A wall anywhere in the world makes the engine follow each move cell by cell.
    world->draw({.brush = "walls", .from = {0.5, meets_wall ? 1.5 : 5.5}, .to = {0.5, 5.5}, .radius = 0.5});
    world->step(1);
    return scratch.agents(*world, "rover")[0][x];
  };
  EXPECT_EQ(x_after({"stride=31997"}), 6.25);
  EXPECT_EQ(x_after({"stride=-31997"}), 4.25);
  EXPECT_EQ(x_after({"stride=32000"}), 1.25);
  EXPECT_EQ(x_after({"stride=9"}, true), 1.25);
  EXPECT_EQ(x_after({"stride=9", "world.edges=walls"}), 1.25);
  for (const Settings& beyond :
       {Settings{"stride=32001"}, {"stride=-32001"}, {"divisor=0"}, {"stride=0", "divisor=0"}}) {
    const auto world = open_simulation(device(), rovers(scratch, beyond, one_rover(scratch, "1.25,1.5,0")));
    EXPECT_THAT(error_from([&] { world->step(1); }), HasSubstr("rules.cl:5: a distance")) << beyond.back();
    EXPECT_EQ(scratch.agents(*world, "rover")[0][x], 1.25);
  }
}

TEST_P(Corners, AgentsUnderANewWallLeaveNoScentInItAndWalkOutButNotBack) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), rovers(scratch, {}, one_rover(scratch, "2.5,3.5,0")));
  world->draw({.brush = "scent", .from = {3.5, 3.5}, .to = {3.5, 3.5}, .radius = 0.5});
  world->draw({.brush = "walls", .from = {2.5, 3.5}, .to = {4.5, 3.5}, .radius = 0.5});
  world->step(2);
  EXPECT_EQ(scratch.agents(*world, "rover").at(0)[x], 4.5);
  EXPECT_EQ(measure(*world, "scent.total"), 0);
  world->step(20);
  EXPECT_EQ(scratch.agents(*world, "rover").at(0)[x], 1.5);
  EXPECT_GT(measure(*world, "scent.total"), 0);
}

TEST_P(Corners, AgentsDrawNewNumbersAfterStep2To32) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), rovers(scratch, {}));
  std::set<double> draws;
  for (const std::uint64_t start : {std::uint64_t{0}, two_to_the_32 - 2, 2 * two_to_the_32}) {
    put_clock_to(*world, start);
    for (int step = 0; step < 5; ++step) {
      world->step(1);
      for (const auto& rover : scratch.agents(*world, "rover")) draws.insert(rover[rover_luck]);
    }
  }
  EXPECT_EQ(draws.size(), 3 * 5 * 20);
  EXPECT_EQ(scratch.agents(*world, "rover")[0][rover_clock], INT32_MAX);
  world->parameters().set("divisor", 0.0);
  EXPECT_THAT(error_from([&] { world->step(1); }), HasSubstr("in step 8589934597"));
}

TEST_P(Corners, EveryKindOfWorldPassesStep2To32AlikeInBatchesAndSingly) {
  for (const Scene& scene : {scene_of("physarum-classic", {"world.size=32x24"}), scene_of("life-gun"),
                             scene_of("membranes-pond")}) {
    SCOPED_TRACE(scene.name);
    const auto batched = open_simulation(device(), scene);
    const auto single = open_simulation(cpu_device(), scene);
    const auto early = open_simulation(cpu_device(), scene);
    put_clock_to(*batched, two_to_the_32 - 5);
    put_clock_to(*single, two_to_the_32 - 5);
    batched->step(21);
    for (int step = 0; step < 21; ++step) single->step(1);
    EXPECT_EQ(batched->steps_done(), two_to_the_32 + 16);
    EXPECT_EQ(batched->hash(), single->hash());
    EXPECT_THAT(step_caption(*batched), HasSubstr("4,294,967,312"));
    put_clock_to(*single, 16);
    EXPECT_NE(batched->hash(), single->hash());
    early->step(21);
    if (const auto count = early->headline()) {
      EXPECT_EQ(batched->headline()->value, count->value);
    }
  }
}

std::string glider_at(const ScratchFolder& scratch, std::uint64_t generation) {
  return scratch.write("glider.rle", fmt::format("#CXRLE Gen={}\nx = 3, y = 3\nbo$2bo$3o!\n", generation));
}

TEST(LateSteps, AreExactInTablesJsonAndSnapshots) {
  const ScratchFolder scratch;
  const Outcome first = scratch.run({"myxo", "run", glider_at(scratch, two_to_the_32 - 1), "--steps=2",
                                     "--csv=late.csv", "--save=late.myxo"});
  ASSERT_EQ(first.status, 0) << first.errors;
  EXPECT_THAT(scratch.read("late.csv"),
              testing::EndsWith("\n4294967295,5,3,3\n4294967296,5,3,3\n4294967297,5,3,3\n"));
  const Outcome second = scratch.run({"myxo", "run", "late.myxo", "--steps=2", "--json"});
  EXPECT_EQ(nlohmann::json::parse(second.output)["step"], 4'294'967'299);
}

TEST(LateSteps, HaveATakeAsFarAsOneCanCountAndASnapshotBeyondThat) {
  for (const std::uint64_t start : {two_to_the_32 - 2, std::uint64_t{1} << 60, UINT64_MAX - 9}) {
    const ScratchFolder scratch;
    myxo::Run run(cpu_device(), {glider_at(scratch, start)});
    run.step(3);
    run.act({Drag{{.brush = run.simulation().brushes().front(), .radius = 2}}});
    run.step(1);
    save_run(run, scratch.path("late.toml"));
    save_run(run, scratch.path("late.myxo"));
    myxo::Run resumed(cpu_device(), unpack({scratch.path("late.myxo")}, scratch.path("opened")));
    EXPECT_EQ(resumed.simulation().hash(), run.simulation().hash()) << start;
    myxo::Run replayed(cpu_device(), {scratch.path("late.toml")});
    replayed.step(4);
    EXPECT_EQ(replayed.simulation().hash() == run.simulation().hash(), start < two_to_the_32) << start;
  }
}

TEST(LateSteps, AreReadInFullAndFillAPlot) {
  EXPECT_EQ(readable(0x1p32 + 1), "4,294,967,297");
  const ChartScale scale = ChartScale::over_steps(two_to_the_32 - 96, two_to_the_32 + 104, 2);
  EXPECT_EQ(scale.fraction_of(0x1p32 + 4), 0.5F);
  ASSERT_THAT(scale.ticks(), ElementsAre(4'294'967'200, 4'294'967'300, 4'294'967'400));
  EXPECT_EQ(scale.label(4'294'967'300), "\u20267300");
  EXPECT_EQ(ChartScale::over_steps(UINT64_MAX - 1, UINT64_MAX, 4).fraction_of(0x1p64), 0);
}

TEST(Plots, PutWhatIsInfiniteOrNotANumberAtAnEnd) {
  const auto [least, most] = finite_range(std::vector<double>{NAN, 2, HUGE_VAL, 6});
  const ChartScale scale = ChartScale::around(least, most, 2);
  EXPECT_THAT(scale.ticks(), ElementsAre(2, 4, 6));
  EXPECT_EQ(scale.fraction_of(HUGE_VAL), 1);
  EXPECT_EQ(scale.fraction_of(NAN), 0);
  EXPECT_THAT(ChartScale::over(0, HUGE_VAL, 2).ticks(), ElementsAre(0, 1));
}

}  // namespace
}  // namespace myxo::test
