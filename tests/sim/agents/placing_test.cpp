// Where agents start, and how they share out patches.

#include <set>

#include "base/text.hpp"
#include "compute/tally.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(Placing);

Scene mostly_wall(const ScratchFolder& scratch, const Settings& settings) {
  return scene_of(scratch.model("world.size = [100, 100]\nbreeds.a.count = 1000\nparams.open.value = 2",
                                "bool patch_wall(Patch self, World* w) { return self.y >= param(open); }"),
                  settings);
}

TEST_P(Placing, NoAgentStartsInAWall) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), mostly_wall(scratch, {}));
  const std::vector<std::vector<double>> agents = scratch.agents(*world, "a");
  ASSERT_EQ(agents.size(), 1000);
  for (const std::vector<double>& agent : agents) EXPECT_LT(agent[2], 2);
  // Those that found an open place in version 1.0.0 keep it. It left agent 2 in a wall.
  EXPECT_EQ(agents[1][1], 82.4442138671875);
  EXPECT_EQ(agents[3][2], 0.7480621337890625);
  EXPECT_EQ(in_hex(world->hash()), "9bdb8ffb28521f77");
}

TEST_P(Placing, AgentsSpreadEvenlyOverTheFewOpenPatches) {
  const ScratchFolder scratch;
  const auto world =
      open_simulation(device(), mostly_wall(scratch, {"world.size=130x2000", "open=1", "a.count=13000"}));
  std::vector<int> counts(130);
  for (const std::vector<double>& agent : scratch.agents(*world, "a")) {
    ASSERT_LT(agent[2], 1);
    ++counts.at(static_cast<std::size_t>(agent[1]));
  }
  EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(60), testing::Lt(140))));
}

TEST_P(Placing, AWorldOfNothingButWallIsRefusedAndTheOldOneGoesOn) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), mostly_wall(scratch, {}));
  const std::uint64_t hash = world->hash();
  world->parameters().set("open", 0.0);
  EXPECT_THAT(error_from([&] { world->reset(); }), HasSubstr("the agents of a have nowhere to start"));
  EXPECT_EQ(world->hash(), hash);
  world->parameters().set("a.count", std::int64_t{0});
  world->reset();
  EXPECT_EQ(measure(*world, "walls.total"), 10000);
}

TEST(LateRefusal, LeavesTheRunAsItWasThoughThereIsNoRoomForBothWorlds) {
  const ScratchFolder scratch;
  const std::shared_ptr<Device> small = fuzz::small_device(fuzz::Kernels::real);
  const auto world = open_simulation(*small, mostly_wall(scratch, {"world.size=1000x1000"}));
  ASSERT_GT(small->allocated_memory(), small->free_memory());
  world->draw({"walls", {5, 0}, {5, 1}, 1});
  world->step(3);
  const std::uint64_t hash = world->hash();
  const Parameters before = world->parameters();
  for (const auto& [name, value, cause] :
       {std::tuple{"a.apart", "true", "memory"}, {"open", "0", "nowhere to start"}}) {
    world->parameters().set_from_text(name, value);
    EXPECT_THAT(error_from([&] { world->reset(); }), HasSubstr(cause));
    world->parameters() = before;
    EXPECT_EQ(world->hash(), hash);
  }
  world->step(1);
  EXPECT_EQ(world->steps_done(), 4);
}

TEST_P(Placing, RoundsOfClaimsNeverPutTwoAgentsOnOnePatch) {
  const ScratchFolder scratch;
  const auto world = open_simulation(
      device(), scene_of(scratch.model("world.size = [12, 12]\nbreeds.person = { count = 110, apart = true, "
                                       "rounds = 10, state = { to_x = 0, to_y = 0 } }",
                                       R"(
bool patch_wall(Patch self, World* w) { return self.x == 0; }
void person_step(Person* self, World* w) {
  Patch home = random_patch(w);
  self->to_x = home.x;
  self->to_y = home.y;
  claim(w, home);
}
void person_settle(Person* self, World* w, bool won) {
  Patch home = patch(self->to_x, self->to_y);
  if (won && head_count(w, home) == 0 && !is_wall(w, home)) move_to(w, self, home);
  else person_step(self, w);
})")));
  for (int step = 0; step < 20; ++step) {
    const std::vector<std::vector<double>> before = scratch.agents(*world, "person");
    world->step(1);
    std::set<std::pair<double, double>> homes;
    int moved = 0;
    for (const std::vector<double>& agent : scratch.agents(*world, "person")) {
      const std::vector<double>& old = before.at(static_cast<std::size_t>(agent[0]));
      moved += static_cast<int>(agent[1] != old[1] || agent[2] != old[2]);
      homes.emplace(agent[1], agent[2]);
    }
    EXPECT_EQ(homes.size(), 110);
    EXPECT_GT(homes.begin()->first, 1);
    EXPECT_GT(moved, 40);
  }
}

}  // namespace
}  // namespace myxo::test
