// Agents that look at one another, act on one another, are born and die.

#include <algorithm>
#include <cmath>
#include <set>

#include "compute/tally.hpp"
#include "tests/sim/agents/agent_columns.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Rows = std::vector<std::vector<double>>;

enum { first = heading + 1, second, third };

std::vector<double> column(const Rows& rows, int index) {
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](const auto& row) { return row[index]; });
  return values;
}

constexpr const char* watchers = R"(
breeds.bird.state = { mates = 0, names = 0, pull = 0.0 }
params.radius.value = 1
)";
// A bird moves before its turn is over, which the others must not see.
constexpr const char* watching = R"(
void bird_step(Bird* self, World* w) {
  self->mates = self->names = 0;
  for_each_near(w, Bird, mate, self, param(radius)) {
    self->mates += 1;
    self->names += id(mate);
    self->pull += offset(w, self, mate).x * (1 + mate->pull / 1000);
  }
  forward(w, self, 0.3);
}
)";

MYXO_ON_EACH_DEVICE(Neighbours);

TEST_P(Neighbours, AreThoseThatBruteForceFinds) {
  const ScratchFolder scratch;
  const std::string model = scratch.model(watchers, watching);
  struct Case {
    int width, height, count;
    double radius;
  };
  for (const auto& [width, height, count, radius] : {Case{105, 105, 300, 10},
                                                     {37, 23, 400, 3.7},
                                                     {9, 200, 150, 6},
                                                     {1, 1, 20, 0.3},
                                                     {64, 64, 5, 30},
                                                     {21, 19, 300, 9.4},
                                                     {65536, 2, 300, 900}}) {
    for (const std::string edges : {"wrap", "walls", "wrap-x"}) {
      const auto world = open_simulation(
          device(), scene_of(model, {fmt::format("world.size={}x{}", width, height), "world.edges=" + edges,
                                     fmt::format("bird.count={}", count), fmt::format("radius={}", radius)}));
      const Rows before = scratch.agents(*world, "bird");
      world->step(1);
      const Rows after = scratch.agents(*world, "bird");
      for (int i = 0; i < count; ++i) {
        std::array<double, 3> expected{};
        for (int other = 0; other < count; ++other) {
          const double across =
              std::remainder(before[other][x] - before[i][x], edges != "walls" ? width : 1e9);
          const double down = std::remainder(before[other][y] - before[i][y], edges == "wrap" ? height : 1e9);
          if (other != i && (across * across) + (down * down) <= radius * radius)
            expected = {expected[0] + 1, expected[1] + other, expected[2] + across};
        }
        ASSERT_THAT(std::vector(after[i].begin() + first, after[i].end()),
                    ElementsAre(expected[0], expected[1], testing::DoubleNear(expected[2], 1e-4 * radius)))
            << width << "x" << height << " " << edges << ", bird " << i;
      }
    }
  }
}

TEST_P(Neighbours, AreMetOnceEachOnATinyTorusAndAcrossItsSeam) {
  const ScratchFolder scratch;
  const std::string model = scratch.model(watchers, watching);
  const auto tiny = open_simulation(
      device(), scene_of(model, {"world.size=4x4", "bird.count=16", "bird.apart=on", "radius=4"}));
  tiny->step(1);
  EXPECT_THAT(column(scratch.agents(*tiny, "bird"), first), testing::Each(15));
  const auto seam =
      open_simulation(device(), scene_of(model, {"world.size=105x105", "radius=10"},
                                         {"bird=" + scratch.write("two.csv", "x,y\n99,7\n3,7\n")}));
  seam->step(1);
  EXPECT_THAT(column(scratch.agents(*seam, "bird"), third), ElementsAre(9, -9));
}

TEST_P(Neighbours, TenThousandOnOnePatchGiveOneHash) {
  const ScratchFolder scratch;
  const Scene scene =
      scene_of(scratch.model(watchers, watching), {"world.size=1x1", "bird.count=10000", "radius=0.05"});
  for (const Engine engine : {Engine::tuned, Engine::plain}) {
    const auto world = open_simulation(device(), scene, engine);
    world->step(2);
    EXPECT_EQ(in_hex(world->hash()), "e590007484b7b69e");
  }
}

TEST_P(Neighbours, AnOccupantIsTheOneThatALoopWouldDrawHoweverCrowdedThePatch) {
  const ScratchFolder scratch;
  // A measure of patches starts with the same random numbers as any other.
  const std::string model = scratch.model("world.size = [9, 7]\nbreeds.bird.count = 1", R"(
float measure_picked(Patch self, World* w) {
  Bird one;
  return occupant(w, Bird, self, &one) ? id(&one) + count_on(w, Bird, self) : 0;
}
float measure_drawn(Patch self, World* w) {
  int seen, chosen, last = -1;
  for_each_on(w, Bird, other, self) {
    if (++seen == 1 || random_int(w, seen) == 0) chosen = id(other);
    if (id(other) <= last) return -1e6;
    last = id(other);
  }
  return chosen + seen;
})");
  for (const char* count : {"bird.count=20", "bird.count=300", "bird.count=30000"}) {
    const auto world = open_simulation(device(), scene_of(model, {count}));
    EXPECT_GT(measure(*world, "picked"), 0) << count;
    EXPECT_EQ(measure(*world, "picked"), measure(*world, "drawn")) << count;
  }
}

constexpr const char* pasture = R"(
world.size = [12, 9]
breeds.wolf.state = { meals = 0 }
breeds.sheep.state = { energy = 0.0, bites = 0, sick = false }
params.act = { value = "hunt", choices = ["hunt", "infect", "breed", "sprout", "churn", "ignore", "far"] }
params.litter = { value = 1, type = "int" }
)";
constexpr const char* pasture_rules = R"(
void wolf_step(Wolf* self, World* w) {
  Sheep prey;
  bool is_found = occupant(w, Sheep, here(self), &prey);
  if ((is_found && (param(act) == act_hunt || param(act) == act_churn)) || param(act) == act_ignore) {
    claim_agent(w, &prey);
    kill(w, &prey);
  }
  if (param(act) == act_far) for_each_near(w, Sheep, other, self, -1) break;
  if (param(act) != act_infect) return;
  self->meals = count_on(w, Sheep, here(self));
  for_each_around(w, Sheep, other, position(self), 1.5) {
    give(w, other, energy, -0.25);
    give(w, other, bites, 1);
    give(w, other, sick, true);
  }
}
void wolf_settle(Wolf* self, World* w, bool won) { self->meals += won; }
void sheep_step(Sheep* self, World* w) {
  if (param(act) == act_breed) {
    self->bites = id(self);
    if (id(self) % 2 == 1) hatch(w, self, param(litter));
    if (id(self) % 3 == 0) die(w, self);
  }
  if (param(act) != act_churn) return;
  forward(w, self, 1);
  if (chance(w, 0.3) && count_of(w, Sheep) < 3000) hatch(w, self, 1 + random_int(w, 2));
  if (chance(w, 0.2)) die(w, self);
}
void sheep_born(Sheep* self, World* w) {
  self->energy += 1;
  turn(w, self, 360 * random(w));
}
void patch_step(Patch self, World* w) {
  if (param(act) >= act_sprout && self.x == self.y && self.x < 3) sprout(w, Sheep, self, self.x);
}
)";

MYXO_ON_EACH_DEVICE(Interactions);

std::unique_ptr<Simulation> open_pasture(Device& device, const Settings& settings,
                                         const std::string& wolves = {}, const std::string& sheep = {},
                                         Engine engine = Engine::tuned) {
  const ScratchFolder scratch;
  Settings loads;
  if (!wolves.empty()) loads.push_back("wolf=" + scratch.write("wolves.csv", wolves));
  if (!sheep.empty()) loads.push_back("sheep=" + scratch.write("sheep.csv", sheep));
  return open_simulation(device, scene_of(scratch.model(pasture, pasture_rules), settings, loads), engine);
}

TEST_P(Interactions, EachSheepThatIsKilledFeedsOneWolf) {
  const auto world = open_pasture(device(), {"wolf.count=300", "sheep.count=200"});
  world->step(1);
  const std::vector<double> meals = column(ScratchFolder().agents(*world, "wolf"), first);
  EXPECT_EQ(std::ranges::count(meals, 1), 200 - measure(*world, "sheep.count"));
  EXPECT_GT(std::ranges::count(meals, 1), 100);
}

TEST_P(Interactions, GiftsAddUpWhenThePhaseEnds) {
  const auto world =
      open_pasture(device(), {"act=infect"}, "x,y\n0.5,0.5\n1.5,0.5\n", "x,y\n0.6,0.6\n11.5,0.5\n6,6\n");
  world->step(1);
  const Rows sheep = ScratchFolder().agents(*world, "sheep");
  EXPECT_THAT(column(sheep, first), ElementsAre(-0.5, -0.25, 0));
  EXPECT_THAT(column(sheep, second), ElementsAre(2, 1, 0));
  EXPECT_THAT(column(sheep, third), ElementsAre(1, 1, 0));
  EXPECT_THAT(column(ScratchFolder().agents(*world, "wolf"), first), ElementsAre(1, 0));
}

TEST_P(Interactions, NewbornsTakeTheLowestFreeIdsInTheirParentsOrder) {
  const auto world =
      open_pasture(device(), {"act=breed", "litter=2"}, "", "id,x,y\n7,7,0\n0,0,0\n3,3,0\n2,2,0\n");
  world->step(1);
  const Rows sheep = ScratchFolder().agents(*world, "sheep");
  EXPECT_THAT(column(sheep, id), ElementsAre(1, 2, 4, 5, 6, 7));
  EXPECT_THAT(column(sheep, x), ElementsAre(3, 2, 3, 7, 7, 7));
  EXPECT_THAT(column(sheep, second), ElementsAre(3, 2, 3, 7, 7, 7));
  EXPECT_THAT(column(sheep, first), ElementsAre(1, 0, 1, 1, 1, 0));

  const auto sown = open_pasture(device(), {"act=sprout"}, "", "id,x,y\n1,9,0\n");
  sown->step(1);
  EXPECT_THAT(column(ScratchFolder().agents(*sown, "sheep"), x), ElementsAre(1.5, 9, 2.5, 2.5));
}

TEST_P(Interactions, BirthsAndDeathsGiveOneHashHoweverAgentsAreStored) {
  for (const Engine engine : {Engine::tuned, Engine::plain}) {
    const auto world = open_pasture(
        device(), {"act=churn", "world.size=70x50", "wolf.count=1100", "sheep.count=2000"}, "", "", engine);
    world->step(40);
    const std::vector<double> ids = column(ScratchFolder().agents(*world, "sheep"), id);
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
    EXPECT_GT(ids.size(), 500);
    EXPECT_EQ(in_hex(world->hash()), "02a77487b5dcef57");
  }
}

TEST_P(Interactions, TooManyBirthsStopTheRunUntilAReset) {
  const auto world = open_pasture(device(), {"act=breed", "sheep.count=10", "sheep.limit=20", "litter=3"});
  EXPECT_THAT(error_from([&] { world->step(5); }),
              AllOf(HasSubstr("15 births in step 0"), HasSubstr("its limit of 20")));
  world->parameters().set_from_text("sheep.limit", "21");
  EXPECT_THAT(error_from([&] { world->step(1); }), HasSubstr("needs a reset"));
  world->reset();
  world->step(1);
  EXPECT_EQ(measure(*world, "sheep.count"), 21);
  EXPECT_THAT(
      error_from([&] { open_pasture(device(), {"act=breed", "sheep.count=30", "litter=99999"})->step(9); }),
      HasSubstr("its limit of 1000000"));
}

TEST_P(Interactions, AMistakeNamesItsRuleLineAndAgent) {
  const auto error_of = [&](const Settings& settings) {
    return error_from([&] { open_pasture(device(), settings)->step(1); });
  };
  EXPECT_THAT(
      error_of({"act=ignore", "wolf.count=1"}),
      HasSubstr(
          "rules.cl:6: this is no agent that a loop or occupant has found, in wolf_step for wolf 0 at"));
  EXPECT_THAT(error_of({"act=far", "wolf.count=1"}), HasSubstr("rules.cl:9: a radius is not"));
  EXPECT_THAT(
      error_of({"act=breed", "sheep.count=2", "litter=-1"}),
      HasSubstr("rules.cl:22: the number of births must be from 0 to 100,000, in sheep_step for sheep 1"));
}

TEST_P(Interactions, AgentsThatStartApartFillEveryOpenPatchAndNoMore) {
  const ScratchFolder scratch;
  const std::string model =
      scratch.model("world.size = [7, 5]\nbreeds.a = { count = 10, apart = true }\nbreeds.b.apart = true",
                    "bool patch_wall(Patch self, World* w) { return self.x == 3; }");
  const auto world = open_simulation(device(), scene_of(model, {"b.count=20"}));
  std::set<std::pair<int, int>> patches;
  for (const char* breed : {"a", "b"}) {
    for (const auto& agent : scratch.agents(*world, breed)) patches.emplace(agent[x], agent[y]);
  }
  EXPECT_EQ(patches.size(), 30);
  EXPECT_FALSE(patches.contains({3, 2}));
  EXPECT_THAT(error_from([&] { open_simulation(device(), scene_of(model, {"b.count=21"})); }),
              HasSubstr("20 patches are free"));
}

TEST(Others, WhatARuleMayNotDoIsRefusedAtItsLine) {
  const ScratchFolder scratch;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"void wolf_step(Wolf* self, World* w) {\nfor_each_on(w, Shep, other, here(self)) {} }",
       "rules.cl:2:16: there is no type of agent 'Shep'. Did you mean 'Sheep'?"},
      {"void wolf_step(Wolf* self, World* w) { for_each_on(w, Sheep, it, here(self))\nit->bites = 1; }",
       "To change another, use give"},
      {"void wolf_setup(Wolf* self, World* w) { hatch(w, self, 1); }",
       "wolf_setup uses hatch, which is only for an agent's phase"},
      {"void wolf_step(Wolf* self, World* w) { set_global(w, total, 1); }", "add_to_global is for any"},
      {"void world_step(World* w) { if (global(eaten) > 0) halt(w); }", "there is no global 'eaten'"},
      {"float measure_a(World* w) { return measure(w, a); }", "there is no earlier measure 'a'"}};
  for (const auto& [rules, message] : cases)
    EXPECT_THAT(error_from([&] {
                  open_simulation(cpu_device(),
                                  {scratch.model(std::string(pasture) + "globals.total = 0", rules)});
                }),
                HasSubstr(message));
}

}  // namespace
}  // namespace myxo::test
