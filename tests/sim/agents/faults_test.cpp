// What a world of agents does about faults, and about rules that are suspect. Compiling takes most of the
// time, so one model serves nearly all these tests, and a parameter chooses among its cases.

#include <cmath>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MYXO_ON_EACH_DEVICE(Faults);

Scene suspect_rules(const ScratchFolder& scratch, const Settings& settings) {
  return scene_of(scratch.model(R"(
world.size = [10, 10]
fields.f.drop = 1
layers.l = {}
globals.g = 0.0
breeds.a.count = 1000
params.which = { value = 0, type = "int" }
params.v = { value = 0.0 }
params.root = { value = 0.0 }
)",
                                R"(bool patch_wall(Patch self, World* w) { return self.x < 5; }
void a_setup(A* self, World* w) { if (param(which) == 1) move_to(w, self, patch(0, 0)); }
void a_step(A* self, World* w) {
  float v = param(v) + sqrt(param(root));
  switch (param(which)) {
    case 2: deposit(w, f, self, v); break;
    case 3: add_to_global(w, g, v); break;
    case 4: deposit(w, f, self, pow(random(w), 8)); break;
    case 5: move_to(w, self, random_patch(w)); break;
    case 6: do move_to(w, self, random_patch(w)); while (is_wall(w, here(self))); break;
    case 7: sprout(w, A, patch(0, 0), 1); break;
    case 10: add_to_global(w, g, min(v, 1)); break;
    case 11: add_to_global(w, g, max(v, 1)); break;
    case 12: add_to_global(w, g, clamp(v, 1, 2)); break;
    case 13: add_to_global(w, g, 1 + sign(v)); break;
    case 14: add_to_global(w, g, 1 + to_int(v)); break;
    case 15: add_to_global(w, g, 1 + chance(w, v)); break;
    case 16: add_to_global(w, g, 1 + smoothstep(0, 1, v)); break;
    case 17: add_to_global(w, g, 1 + angle_of(vec(v, 1))); break;
    case 20: patch(v, 0); break;
    case 21: add_to_layer(w, l, here(self), v); break;
    case 22: hatch(w, self, v); break;
    case 23: sprout(w, A, here(self), v); break;
    case 24: neighbour(w, here(self), v); break;
    case 25: random_int(w, v); break;
    case 30: if (id(self) % 97 == 41) turn(w, self, v); else if (id(self) > 41) forward(w, self, v); break;
  }
}
void patch_step(Patch self, World* w) {
  if (param(which) == 26) set_layer(w, l, param(v) + sqrt(param(root)));
  if (param(which) == 31 && self.x + self.y > 12) set_field(w, f, sqrt(param(root)));
}
)"),
                  settings);
}

// Leaves out the compiler's own warnings, about the fractions that these rules give to words that take ints.
std::vector<std::string> warnings_of_run(const Simulation& world) {
  std::vector<std::string> warnings = world.warnings();
  std::erase_if(warnings,
                [](const std::string& it) { return it.find("drops any fraction") != std::string::npos; });
  return warnings;
}

std::vector<std::string> warnings_after_steps(Device& device, const Settings& settings) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device, suspect_rules(scratch, settings));
  world->step(2);
  world->reset();
  world->step(1);
  return warnings_of_run(*world);
}

TEST_P(Faults, AmountsThatRoundingSpoilsGetOneWarningWithTheLineAndTheGrain) {
  for (const char* tiny : {"v=0.0004", "v=-0.0004", "v=0.0007"}) {
    EXPECT_THAT(warnings_after_steps(device(), {"which=2", tiny}),
                ElementsAre(HasSubstr("rules.cl:6: deposits are rounded to 1/1024 of a drop")));
  }
  EXPECT_THAT(warnings_after_steps(device(), {"which=3", "v=2e-8"}),
              ElementsAre(HasSubstr("rules.cl:7: amounts are rounded to 2^-24")));
  for (const Settings& sound : {Settings{"which=2", "v=0"},
                                {"which=2", "v=0.0009765625"},
                                {"which=2", "v=0.01"},
                                {"which=3", "v=1e-6"},
                                {"which=4"}})
    EXPECT_THAT(warnings_after_steps(device(), sound), IsEmpty()) << sound.back();
}

TEST_P(Faults, PuttingAgentsIntoAWallGetsOneWarning) {
  EXPECT_THAT(warnings_after_steps(device(), {"which=1"}),
              ElementsAre(HasSubstr("rules.cl:2: this line puts agents inside a wall")));
  EXPECT_THAT(warnings_after_steps(device(), {"which=5"}),
              ElementsAre(HasSubstr("rules.cl:9: this line puts agents inside a wall")));
  EXPECT_THAT(warnings_after_steps(device(), {"which=6"}), IsEmpty());
  EXPECT_THAT(warnings_after_steps(device(), {"which=7"}),
              ElementsAre(HasSubstr("rules.cl:11: this line sprouts agents inside a wall")));

  const ScratchFolder scratch;
  Scene loaded = suspect_rules(scratch, {});
  loaded.loads.push_back({"a", scratch.write("a.csv", "x,y\n4.9,1\n5,1\n0,9\n")});
  EXPECT_THAT(warnings_of_run(*open_simulation(device(), loaded)),
              ElementsAre("the table of a puts 2 of its agents inside a wall"));

  // A brush moves its agents under the stroke, wherever their set-up rule has put them.
  const auto world = open_simulation(device(), suspect_rules(scratch, {"which=1", "a.count=0"}));
  world->draw({"a", {8, 5}, {8, 5}, 1});
  world->step(1);
  EXPECT_THAT(warnings_of_run(*world), IsEmpty());
}

TEST_P(Faults, AWordThatHidesANaNKeepsItsResultAndGetsAWarning) {
  const ScratchFolder scratch;
  for (int which = 10; which <= 17; ++which) {
    const std::string choice = fmt::format("which={}", which);
    const auto world = open_simulation(device(), suspect_rules(scratch, {choice, "root=-1"}));
    world->step(1);
    EXPECT_EQ(measure(*world, "g"), 1000) << choice;
    EXPECT_THAT(warnings_of_run(*world),
                ElementsAre(HasSubstr(fmt::format(
                    "rules.cl:{}: a word on this line is given a value that is not a number", which + 2))));
    EXPECT_THAT(warnings_after_steps(device(), {choice, "root=1"}), IsEmpty()) << choice;
  }
}

TEST_P(Faults, AWordThatTakesAnIntRefusesANaNAndAVastFloat) {
  const ScratchFolder scratch;
  for (int which = 20; which <= 26; ++which) {
    for (const char* value : {"root=-1", "v=1e20", "v=-3e9"}) {
      const auto world =
          open_simulation(device(), suspect_rules(scratch, {fmt::format("which={}", which), value}));
      EXPECT_THAT(error_from([&] { world->step(1); }),
                  HasSubstr(fmt::format("rules.cl:{}: a word that takes an int", which == 26 ? 30 : which)))
          << value;
      EXPECT_EQ(world->damage(), Damage::stand_in_values);
    }
  }
  const auto world = open_simulation(device(), suspect_rules(scratch, {"which=26", "v=2.7"}));
  world->step(1);
  EXPECT_EQ(measure(*world, "l.total"), 200);
  EXPECT_EQ(world->damage(), Damage::none);
}

TEST_P(Faults, TheMessageNamesTheLowestIdOfTheFirstStepThatWentWrong) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), suspect_rules(scratch, {"which=30", "a.count=300000"}));
  // By now the agents are sorted by place.
  world->step(3);
  const std::vector<double> lowest = scratch.agents(*world, "a")[41];
  world->parameters().set("root", -1.0);
  EXPECT_THAT(error_from([&] { world->step(20); }),
              HasSubstr(fmt::format("rules.cl:26: an angle is not a number, or is beyond a billion degrees, "
                                    "in a_step for a 41 at cell ({}, {}) in step 3",
                                    std::floor(lowest[1]), std::floor(lowest[2]))));
  world->parameters().set("which", std::int64_t{31});
  EXPECT_THAT(error_from([&] { world->step(2); }), HasSubstr("in patch_step for cell (9, 4) in step 23"));
}

TEST_P(Faults, AFieldThatOverflowsNamesItsFirstCell) {
  const ScratchFolder scratch;
  Raster vast{{300, 200}, std::vector<double>(60000)};
  std::fill(vast.values.begin() + (300 * 70) + 20, vast.values.end(), 3e38);
  const auto world = open_simulation(
      device(),
      scene_of(scratch.model("world = { size = [300, 200], edges = \"walls\" }\nfields.f.diffusion = 1"), {},
               {scratch.load("f", vast)}));
  EXPECT_THAT(error_from([&] { world->step(3); }),
              HasSubstr("f became infinite or not a number at cell (20, 69) in step 0"));
}

}  // namespace
}  // namespace myxo::test
