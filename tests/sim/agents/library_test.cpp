// What each model of the library is there to show, with a control in which it must not happen.

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <set>

#include "tests/support/figures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

// Every device gives each scene the same hash, so it is enough to test on the CPU.
std::unique_ptr<Simulation> after(int steps, const std::string& scene, const Settings& settings = {}) {
  auto simulation = open_simulation(cpu_device(), scene_of(scene, settings));
  simulation->step(steps);
  return simulation;
}

// Gives each group of marked cells that touch, by a side or a corner, a number from 1 up. The world is a
// torus.
std::vector<int> number_groups(std::vector<bool> marked, Size size) {
  std::vector<int> groups(marked.size());
  int count = 0;
  for (int first = 0; first < std::ssize(marked); ++first) {
    if (!marked[first]) continue;
    ++count;
    for (std::vector<int> open{first}; !open.empty();) {
      const int cell = open.back();
      open.pop_back();
      groups[cell] = count;
      for (int k = 0; k < 9; ++k) {
        const int x = (cell % size.width + k % 3 - 1 + size.width) % size.width;
        const int y = (cell / size.width + k / 3 - 1 + size.height) % size.height;
        if (marked[y * size.width + x]) open.push_back(y * size.width + x);
        marked[y * size.width + x] = false;
      }
    }
  }
  return groups;
}

std::vector<int> groups_above(double level, Simulation& simulation, const std::string& plane) {
  std::vector<bool> marked;
  for (const double value : ScratchFolder().plane(simulation, plane)) marked.push_back(value > level);
  return number_groups(marked, simulation.size());
}

int count_groups_above(double level, Simulation& simulation, const std::string& plane) {
  return std::ranges::max(groups_above(level, simulation, plane));
}

TEST(Library, AmoebaeClusterOnlyIfTheyFollowTheScent) {
  const auto variance_over_mean = [](const std::string& setting) {
    return median_over_seeds(9, [&](const std::string& seed) {
      std::vector<double> blocks(81);
      for (const auto& amoeba :
           ScratchFolder().agents(*after(1000, "slime-classic", {seed, setting}), "amoeba"))
        ++blocks.at(static_cast<int>(amoeba[2]) / 9 * 9 + static_cast<int>(amoeba[1]) / 9);
      const double mean = 400.0 / 81;
      return (std::inner_product(blocks.begin(), blocks.end(), blocks.begin(), 0.0) / 81 - mean * mean) /
             mean;
    });
  };
  EXPECT_NEAR(variance_over_mean("turn_angle=45"), 33, 9);
  EXPECT_NEAR(variance_over_mean("turn_angle=0"), 0.95, 0.2);
}

TEST(Library, BirdsFlyOneWayOnlyIfTheyAlign) {
  const auto polarisation = [](const std::string& setting) {
    return median_over_seeds(5, [&](const std::string& seed) {
      return measure(*after(500, "flocking-classic", {seed, setting}), "polarisation");
    });
  };
  EXPECT_NEAR(polarisation("alignment=5"), 0.985, 0.01);
  EXPECT_NEAR(polarisation("alignment=0"), 0.05, 0.05);
}

TEST(Library, FlocksHaveNoPreferredDirection) {
  const auto flock = after(0, "flocking-classic", {"world.size=20x20", "bird.count=30"});
  std::vector<std::complex<double>> courses;
  for (std::int64_t seed = 1; seed <= 64; ++seed) {
    flock->parameters().set("seed", seed);
    flock->reset();
    flock->step(120);
    courses.emplace_back(measure(*flock, "eastward"), measure(*flock, "northward"));
  }
  // Rayleigh's test, for a bias towards one direction, one axis, or the grid's four directions. Chance
  // exceeds 0.28 once in 150 times.
  for (const int fold : {1, 2, 4}) {
    std::complex<double> sum;
    for (const auto& course : courses) sum += std::polar(1.0, fold * std::arg(course));
    EXPECT_LT(std::abs(sum) / 64, 0.28) << fold;
  }
  EXPECT_GT(std::ranges::count_if(courses, [](const auto& course) { return std::abs(course) > 0.8; }), 32);
}

TEST(Library, TermitesGatherThousandsOfScrapsIntoDozensOfPiles) {
  const double scraps = median_over_seeds(3, [](const std::string& seed) {
    return count_groups_above(0, *after(0, "termites-classic", {seed}), "chips");
  });
  const double piles = median_over_seeds(3, [](const std::string& seed) {
    const auto termites = after(0, "termites-classic", {seed});
    const double chips = measure(*termites, "chips.total");
    termites->step(20'000);
    EXPECT_EQ(measure(*termites, "chips.total") + measure(*termites, "carried"), chips);
    return count_groups_above(0, *termites, "chips");
  });
  EXPECT_NEAR(scraps, 2950, 100);
  // The range over seeds of the independent program.
  EXPECT_GE(piles, 35);
  EXPECT_LE(piles, 53);
}

TEST(Library, ACrowdOfTermitesConservesEachKindOfChip) {
  const auto termites = after(0, "termites", {"world.size=30x20", "termite.density=0.5", "cover=0.7"});
  const auto chips = [&] {
    std::vector<int> of_kind(4);
    for (const double chip : ScratchFolder().plane(*termites, "chips")) ++of_kind.at(static_cast<int>(chip));
    for (const auto& termite : ScratchFolder().agents(*termites, "termite"))
      ++of_kind.at(static_cast<int>(termite.back()));
    return of_kind;
  };
  const std::vector<int> at_the_start = chips();
  termites->step(300);
  EXPECT_EQ(chips(), at_the_start);
  EXPECT_GT(measure(*termites, "carried"), 20);
}

TEST(Library, PredatorsLastOnlyIfTheyEatAndHoldThePreyDown) {
  const auto hunted = after(600, "predators", {"world.size=128x128", "start=scattered"});
  const auto safe = after(600, "predators", {"world.size=128x128", "start=scattered", "skill=0"});
  EXPECT_GT(measure(*hunted, "predator.count"), 20);
  EXPECT_GT(measure(*hunted, "prey.count"), 200);
  EXPECT_EQ(measure(*safe, "predator.count"), 0);
  EXPECT_GT(measure(*safe, "prey.count"), 1.2 * measure(*hunted, "prey.count"));
  EXPECT_LT(measure(*safe, "grass.mean"), measure(*hunted, "grass.mean"));
}

TEST(Library, LangtonsAntBuildsAHighwayOfPeriod104AfterTenThousandSteps) {
  const auto ant = after(9000, "turmites", {"world.size=128x128", "turmite.count=1", "rule=lr"});
  // How far it goes along each axis, and how much it turns.
  const auto next_period = [&] {
    const auto from = ScratchFolder().agents(*ant, "turmite").at(0);
    ant->step(104);
    const auto to = ScratchFolder().agents(*ant, "turmite").at(0);
    return std::vector{std::abs(to[1] - from[1]), std::abs(to[2] - from[2]), to[3] - from[3]};
  };
  const std::vector<double> highway{2, 2, 0};
  EXPECT_NE(next_period(), highway);
  ant->step(1000);
  for (int period = 0; period < 10; ++period) EXPECT_EQ(next_period(), highway);
}

TEST(Library, ATurmiteFollowsTheStringThatItsRuleSpells) {
  const std::vector<std::pair<std::string, std::string>> cases{{"rule=lr", "lr"},
                                                               {"rule=lrl", "lrl"},
                                                               {"rule=llrr", "llrr"},
                                                               {"rule=lrrrrrllr", "lrrrrrllr"},
                                                               {"rule=llrrrlrlrllr", "llrrrlrlrllr"},
                                                               {"rule=llrrrlrrrlll", "llrrrlrrrlll"},
                                                               {"own_runs=1221", "lrrllr"},
                                                               {"own_runs=19021", "lrrrrrrrrrrrl"}};
  for (const auto& [setting, letters] : cases) {
    std::vector<double> visits(1024);
    std::complex<int> at(16, 16);
    std::complex<int> way(-1, 0);
    for (int step = 0; step < 600; ++step) {
      double& count = visits[(at.imag() & 31) * 32 + (at.real() & 31)];
      way *= std::complex(0, letters[static_cast<std::size_t>(count++) % letters.size()] == 'l' ? -1 : 1);
      at += way;
    }
    const auto ant = after(600, "turmites", {"world.size=32x32", "turmite.count=1", "rule=own", setting});
    EXPECT_EQ(ScratchFolder().plane(*ant, "visits"), visits) << setting;
  }
}

TEST(Library, SpotsOfCatalystDivideOnlyIfTheSubstrateSpreadsFaster) {
  const auto spots = [](const std::string& setting) {
    const Settings settings{"world.size=64x64", "feed=0.03", "removal=0.063", "variety=0", setting};
    return count_groups_above(0.2, *after(3000, "gray-scott", settings), "catalyst");
  };
  EXPECT_GT(spots("catalyst.diffusion=0.2"), 12);
  EXPECT_EQ(spots("catalyst.diffusion=0.4"), 0);
}

TEST(Library, HeatbugsGrowHappierByMovingAndNeverShareAPatch) {
  const auto seeking = after(500, "heatbugs", {"world.size=60x50"});
  const auto aimless = after(500, "heatbugs", {"world.size=60x50", "restlessness=1"});
  EXPECT_LT(measure(*seeking, "unhappiness"), 0.5 * measure(*aimless, "unhappiness"));
  for (Simulation* bugs : {seeking.get(), aimless.get()}) {
    std::set<std::pair<int, int>> patches;
    for (const auto& bug : ScratchFolder().agents(*bugs, "bug")) patches.emplace(bug[1], bug[2]);
    EXPECT_EQ(patches.size(), 420);
  }
}

// The share of a level's motes that stand within a quarter of the radius of a ring round one of the level
// above.
double share_in_rings(Simulation& simulation, int level, double radius) {
  const auto motes = ScratchFolder().agents(simulation, "mote");
  const Size size = simulation.size();
  double all = 0;
  double in_rings = 0;
  for (const auto& mote : motes) {
    if (mote[4] != level) continue;
    double nearest = INFINITY;
    for (const auto& leader : motes) {
      if (leader[4] != level + 1) continue;
      nearest = std::min(nearest, std::hypot(std::remainder(leader[1] - mote[1], size.width),
                                             std::remainder(leader[2] - mote[2], size.height)));
    }
    ++all;
    if (std::abs(nearest - radius) < radius / 4) ++in_rings;
  }
  fmt::print("level {}: {} of {} in rings\n", level, in_rings, all);
  return in_rings / all;
}

TEST(Library, MotesFormRingsOfRingsThatCollapseWithoutRepulsion) {
  const auto motes = after(2500, "emergence", {"world.size=96x96", "first_ring=3", "ring_ratio=5"});
  EXPECT_GT(share_in_rings(*motes, 0, 3), 0.7);
  EXPECT_GT(share_in_rings(*motes, 1, 15), 0.7);
  EXPECT_GE(measure(*motes, "level_1"), 4 * measure(*motes, "level_2"));

  // So little repulsion balances the attraction only at the leader itself.
  motes->parameters().set("repulsion_2.drop", 1e-4);
  motes->step(150);
  EXPECT_LT(share_in_rings(*motes, 1, 15), 0.2);
}

TEST(Library, EveryLayoutOfTheMazeJoinsAllItsRoomsWithoutALoop) {
  for (const char* layout : {"layout=1", "layout=2", "layout=1000"}) {
    const auto maze = after(0, "ants-maze", {"world.size=122x82", "corridor=10", layout});
    std::vector<bool> open;
    for (const double wall : ScratchFolder().plane(*maze, "walls")) open.push_back(wall == 0);
    EXPECT_EQ(std::ranges::max(number_groups(open, maze->size())), 1) << layout;
    // A loop would go round a piece of wall that is not joined to the rest.
    EXPECT_EQ(count_groups_above(0, *maze, "walls"), 1) << layout;
  }
}

TEST(Library, AntsBringFoodThroughAMazeTenTimesAsFastWithTheirTrails) {
  const auto with = after(1500, "ants-maze", {"world.size=142x102"});
  const auto without = after(1500, "ants-maze", {"world.size=142x102", "trail.drop=0", "home.drop=0"});
  fmt::print("{} delivered, and {} without trails\n", measure(*with, "delivered"),
             measure(*without, "delivered"));
  EXPECT_GT(measure(*with, "delivered"), 1000);
  EXPECT_GT(measure(*with, "delivered"), 10 * measure(*without, "delivered"));
}

TEST(Library, VeinsLinkTheTownsOnlyIfCellsSteer) {
  // The most patches of food that one piece of the thickest seventh of the trail touches, as a share of all.
  const auto linked = [](const std::string& setting) {
    const auto mould = after(400, "physarum-towns", {"world.size=320x180", "towns=10", setting});
    std::vector<double> trail = ScratchFolder().plane(*mould, "trail");
    std::ranges::sort(trail, std::greater());
    const std::vector<int> pieces = groups_above(trail[trail.size() / 7], *mould, "trail");
    const std::vector<double> food = ScratchFolder().plane(*mould, "food");
    std::vector<double> touched(pieces.size());
    for (std::size_t cell = 0; cell < food.size(); ++cell) touched[pieces[cell]] += food[cell];
    return *std::max_element(touched.begin() + 1, touched.end()) / measure(*mould, "food.total");
  };
  EXPECT_GT(linked("turn_angle=45"), 0.89);
  EXPECT_LT(linked("turn_angle=0"), 0.6);
}

}  // namespace
}  // namespace myxo::test
