// The world's own variables and rules, steering on patches, and carrying a run over to an edited model.

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "studio/reopening.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

constexpr const char* census = R"(
world.size = [10, 10]
fields.scent.drop = 1
layers.marks = {}
globals = { steps = 0, weight = 0.5, is_late = false, odd = 0.0 }
breeds.bug = { count = 1000, state = { age = 0 } }
params.last = { value = 3, range = [0, 100] }
)";
constexpr const char* census_rules = R"(
float measure_odd_bugs(Bug* self, World* w) { return id(self) % 2; }
float measure_odd_share(World* w) { return measure(w, odd_bugs) / count_of(w, Bug); }
void world_setup(World* w) { set_global(w, steps, 100); }
void bug_step(Bug* self, World* w) {
  self->age += 1;
  add_to_global(w, weight, id(self) % 2 == 0 ? 0.25 : -0.125);
  add_to_layer(w, marks, here(self), 1);
  deposit(w, scent, self, 1);
  forward(w, self, random(w));
}
void world_step(World* w) {
  set_global(w, steps, global(steps) + 1);
  set_global(w, odd, measure(w, odd_share));
  set_global(w, is_late, global(steps) >= 100 + param(last));
  if (global(is_late)) halt(w);
}
void button_cull(Bug* self, World* w) { if (chance(w, 0.5)) die(w, self); }
void button_add(World* w) { sprout(w, Bug, random_patch(w), 7); }
Colour patch_colour(Patch self, World* w) { return rgb(self.x >= 5, 0, 0); }
)";

MYXO_ON_EACH_DEVICE(WorldRules);

TEST_P(WorldRules, KeepGlobalsReadMeasuresAndHalt) {
  const auto world = open_simulation(device(), {ScratchFolder().model(census, census_rules)});
  EXPECT_TRUE(world->can_halt());
  world->step(2);
  EXPECT_FALSE(world->halted());
  world->step(50);
  EXPECT_TRUE(world->halted());
  EXPECT_EQ(world->steps_done(), 3);
  for (const auto& [name, value] :
       {std::pair{"steps", 103.0}, {"weight", 188}, {"is_late", 1}, {"odd", 0.5}, {"odd_share", 0.5}})
    EXPECT_EQ(measure(*world, name), value) << name;
  world->parameters().set_from_text("last", "6");
  world->step(50);
  EXPECT_EQ(world->steps_done(), 6);
}

TEST_P(WorldRules, EachPressOfAButtonHasItsOwnLuck) {
  const auto world = open_simulation(device(), {ScratchFolder().model(census, census_rules)});
  ASSERT_THAT(world->buttons(), testing::ElementsAre("cull", "add"));
  world->press(0);
  world->press(0);
  const double left = measure(*world, "bug.count");
  EXPECT_NEAR(left, 250, 50);
  world->press(1);
  EXPECT_EQ(measure(*world, "bug.count"), left + 7);
  EXPECT_EQ(world->steps_done(), 0);
}

TEST_P(WorldRules, ColourThePatches) {
  const auto world = open_simulation(
      device(), scene_of(ScratchFolder().model(census, census_rules), {"bug.count=0", "view.glow=0"}));
  const std::vector<std::uint8_t> frame = paint_frame(device(), *world, {20, 20});
  EXPECT_EQ(frame[4 * ((20 * 7) + 9)], 0);
  EXPECT_GT(frame[4 * ((20 * 7) + 10)], 180);
}

TEST_P(WorldRules, AnEditedModelGoesOnFromWhereTheOldOneStood) {
  const ScratchFolder scratch;
  const Scene scene{scratch.model(census, census_rules)};
  const auto old = open_simulation(device(), scene);
  old->parameters().set_from_text("last", "90");
  old->draw({"walls", {2, 2}, {2, 6}, 0.5});
  old->step(5);
  const auto same = reopen_simulation(device(), scene, *old);

  const std::string grown =
      replace_all(replace_all(census, "{ age", "{ size = 2.5, age"), "fields.", "fields.heat = {}\nfields.");
  scratch.model(grown + "breeds.moth.count = 3\nfields.scent.evaporation = 0.5\n",
                replace_all(census_rules, "+= 1", "+= 10"));
  const auto edited = reopen_simulation(device(), scene, *old);
  for (const char* name : {"scent.total", "marks.total", "walls.total", "weight"})
    EXPECT_EQ(measure(*edited, name), measure(*old, name)) << name;
  EXPECT_EQ(measure(*edited, "moth.count"), 3);
  EXPECT_EQ(edited->parameters().get<double>("last"), 90);
  EXPECT_EQ(edited->parameters().get<double>("scent.evaporation"), 0.5);
  edited->step(1);
  const std::vector<double> bug = scratch.agents(*edited, "bug").back();
  EXPECT_THAT(std::vector(bug.begin() + 4, bug.end()), testing::ElementsAre(2.5, 15));

  old->step(7);
  same->step(7);
  EXPECT_EQ(same->hash(), old->hash());
}

constexpr const char* climbers = R"(
world = { size = [3, 3], edges = "walls" }
fields.height = {}
breeds.goat.state = { climbs = false, up = 0.0, down = 0.0, free_x = 0, free_y = 0, turned = 0.0 }
)";
constexpr const char* climbing = R"(
void goat_step(Goat* self, World* w) {
  self->climbs = uphill(w, height, self);
  self->up = heading(self);
  downhill(w, height, self);
  self->down = heading(self);
  Patch free = free_neighbour(w, here(self));
  self->free_x = free.x;
  self->free_y = free.y;
  set_heading(w, self, 350);
  turn_towards(w, self, 40, 30);
  turn_towards(w, self, 25, 30);
  turn_towards(w, self, 30, -15);
  self->turned = angle_between(350, heading(self));
  move_to(w, self, neighbour(w, here(self), 1));
}
)";

TEST_P(WorldRules, ClimbersBreakTiesEvenlyAndKeepTheirHeadingOnTheFlat) {
  enum { x = 1, y, climbs = 4, up, down, free_x, free_y, turned };
  const ScratchFolder scratch;
  std::string herd = "x,y,heading\n0.5,0.5,7\n";
  for (int i = 0; i < 900; ++i) herd += "1.5,1.5,7\n";
  const auto after_a_step = [&](std::vector<double> heights) {
    const auto world =
        open_simulation(device(), scene_of(scratch.model(climbers, climbing), {},
                                           {"goat=" + scratch.write("herd.csv", herd),
                                            scratch.load("height", {{3, 3}, std::move(heights)})}));
    world->step(1);
    auto goats = scratch.agents(*world, "goat");
    goats.erase(goats.begin());
    return goats;
  };
  std::map<double, int> ups;
  std::set<std::pair<double, double>> free;
  for (const auto& goat : after_a_step({1, 5, 1, 5, 2, 5, 1, 3, 0})) {
    ++ups[goat[up]];
    free.emplace(goat[free_x], goat[free_y]);
    ASSERT_THAT((std::vector{goat[climbs], goat[down], goat[x], goat[y]}),
                testing::ElementsAre(1, 315, 2.5, 0.5));
    ASSERT_NEAR(goat[turned], 20, 1e-3);
  }
  EXPECT_EQ(ups.size(), 3);
  for (const double angle : {0, 90, 180}) EXPECT_NEAR(ups[angle], 300, 50);
  EXPECT_EQ(free.size(), 7);
  EXPECT_FALSE(free.contains({0, 0}));
  for (const auto& goat : after_a_step(std::vector<double>(9, 4)))
    ASSERT_NEAR(goat[climbs] + goat[up] + goat[down], 14, 1e-3);
}

}  // namespace
}  // namespace myxo::test
