// Built-in scenes against the results that are published for their models.

#include <gmock/gmock.h>

#include "studio/opening.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

std::unique_ptr<Simulation> after_steps(int steps, const std::string& scene, const Settings& settings) {
  auto world = open_simulation(cpu_device(), scene_of(scene, settings));
  world->step(steps);
  return world;
}

TEST(Textbook, FireCrossesTheForestOnlyAboveThePercolationThreshold) {
  const auto forest = after_steps(0, "fire", {"world.size=80x80"});
  const auto crossings = [&](double density) {
    double count = 0;
    forest->parameters().set("density", density);
    for (std::int64_t seed = 1; seed <= 10; ++seed) {
      forest->parameters().set("seed", seed);
      forest->reset();
      forest->step(10000);
      EXPECT_TRUE(forest->halted());
      count += measure(*forest, "crossed");
    }
    return count;
  };
  EXPECT_EQ(crossings(0.54), 0);
  EXPECT_NEAR(crossings(0.593), 5, 3);
  EXPECT_EQ(crossings(0.645), 10);
}

TEST(Textbook, PeopleWhoWantAThirdAlikeEndWithThreeQuarters) {
  EXPECT_NEAR(measure(*after_steps(0, "segregation", {"world.size=60x60"}), "similarity"), 0.5, 0.02);
  const auto town = after_steps(100, "segregation", {"world.size=60x60"});
  EXPECT_NEAR(measure(*town, "similarity"), 0.75, 0.02);
  EXPECT_EQ(measure(*town, "unhappy"), 0);
}

// Epstein and Axtell's Gini index rises from 0.23 to about 0.5.
TEST(Textbook, WealthOnTheSugarscapeGrowsUnequal) {
  const auto hills = after_steps(0, "sugarscape", {});
  EXPECT_NEAR(measure(*hills, "gini"), 0.23, 0.02);
  hills->step(200);
  EXPECT_NEAR(measure(*hills, "gini"), 0.5, 0.06);
}

TEST(Textbook, DaisiesKeepTheirPlanetMildUnderAChangingSun) {
  const auto under = [](const std::string& luminosity) {
    return after_steps(400, "daisyworld", {"world.size=48x48", "poles=0", "luminosity=" + luminosity});
  };
  const auto dim = under("0.8");
  const auto bright = under("1.1");
  EXPECT_GT(measure(*bright, "bare_temperature") - measure(*dim, "bare_temperature"), 23);
  EXPECT_NEAR(measure(*dim, "temperature"), 22.5, 3);
  EXPECT_NEAR(measure(*bright, "temperature"), 22.5, 3);
  EXPECT_GT(measure(*dim, "dark_cover"), measure(*dim, "pale_cover"));
  EXPECT_LT(measure(*bright, "dark_cover"), measure(*bright, "pale_cover"));
}

// The number of patches within a radius grows as the radius to the power of the dimension.
TEST(Textbook, AnAggregateHasTheFractalDimensionOfWittenAndSander) {
  const auto world = after_steps(9000, "dla", {"world.size=201x201", "particle.density=0.07"});
  ASSERT_GT(measure(*world, "radius"), 50);
  const std::vector<double> crystal = world->read_array("crystal").values;
  const auto mass_within = [&](double radius) {
    double mass = 0;
    for (int i = 0; i < std::ssize(crystal); ++i)
      mass += crystal[i] > 0 && std::hypot((i % 201) - 100, std::div(i, 201).quot - 100) <= radius ? 1 : 0;
    return mass;
  };
  EXPECT_NEAR(std::log(mass_within(40) / mass_within(4)) / std::log(10), 1.71, 0.12);
}

TEST(Textbook, TheFlowThroughAJammedDoorDependsOnItsWidthAndNotOnTheCrowd) {
  const auto flow = [](const std::string& door, const std::string& density) {
    const auto hall =
        after_steps(20, "evacuation", {"world.size=60x40", "door=" + door, "person.density=" + density});
    const double before = measure(*hall, "person.count");
    hall->step(60);
    const double left = before - measure(*hall, "person.count");
    hall->step(2000);
    EXPECT_TRUE(hall->halted());
    return left;
  };
  const double narrow = flow("4", "0.5");
  EXPECT_NEAR(flow("8", "0.5") / narrow, 2, 0.3);
  EXPECT_NEAR(flow("4", "0.8") / narrow, 1, 0.1);
}

}  // namespace
}  // namespace myxo::test
