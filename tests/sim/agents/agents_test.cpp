#include <cmath>
#include <numbers>
#include <set>

#include "tests/sim/agents/agent_columns.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;

enum { seen = heading + 1, moved };

// Walkers note the scent ahead, try to go forward, and leave a deposit.
constexpr const char* walker_model = R"(
world.size = [8, 8]
fields.scent.drop = 2
breeds.walker.state = { seen = 0.0, moved = false }
params.stride.value = 1
params.drops.value = 0
)";
constexpr const char* walker_rules = R"(
void walker_step(Walker* self, World* w) {
  self->seen = sniff(w, scent, self, 0, 1);
  self->moved = forward(w, self, param(stride));
  deposit(w, scent, self, param(drops));
})";

struct Walkers : ScratchFolder {
  std::unique_ptr<Simulation> open(Device& device, const std::string& rows, const Settings& settings,
                                   Settings loads = {}) const {
    loads.push_back("walker=" + write("walkers.csv", "x,y,heading\n" + rows));
    return open_simulation(device, scene_of(model(walker_model, walker_rules), settings, loads));
  }

  std::vector<std::vector<double>> after_a_step(Device& device, const std::string& rows,
                                                const Settings& settings, const Settings& loads = {}) const {
    const auto simulation = open(device, rows, settings, loads);
    simulation->step(1);
    return agents(*simulation, "walker");
  }

  std::string marked(const std::string& plane, std::initializer_list<std::pair<int, int>> cells) const {
    Raster raster{{8, 8}, std::vector<double>(64)};
    for (const auto& [column, row] : cells) raster.values[row * 8 + column] = 1;
    return load(plane, raster);
  }
};

MYXO_ON_EACH_DEVICE(Agents);

TEST_P(Agents, SenseAndMoveAcrossEveryEdgeThatWraps) {
  const Walkers walkers;
  const std::string rows = "7.5,3.5,0\n3.5,0.5,90\n0.5,4.5,180\n4.5,7.5,270\n";
  const Settings spikes{walkers.marked("scent", {{0, 3}, {3, 7}, {7, 4}, {4, 0}})};
  EXPECT_THAT(walkers.after_a_step(device(), rows, {"world.edges=wrap"}, spikes),
              ElementsAre(ElementsAre(0, 0.5, 3.5, 0, 1, 1), ElementsAre(1, 3.5, 7.5, 90, 1, 1),
                          ElementsAre(2, 7.5, 4.5, 180, 1, 1), ElementsAre(3, 4.5, 0.5, 270, 1, 1)));
  for (const auto& [edges, across, down] : {std::tuple{"walls", 0, 0}, {"wrap-x", 1, 0}, {"wrap-y", 0, 1}}) {
    for (const auto& walker :
         walkers.after_a_step(device(), rows, {std::string("world.edges=") + edges}, spikes)) {
      const int wraps = std::fmod(walker[id], 2) == 0 ? across : down;
      EXPECT_EQ(walker[seen], wraps) << edges;
      EXPECT_EQ(walker[moved], wraps) << edges;
    }
  }
}

TEST_P(Agents, AMoveLongerThanTheWorldWrapsAsOftenAsItMust) {
  EXPECT_EQ(Walkers().after_a_step(device(), "1.25,1.5,180\n", {"stride=803"})[0][x], 6.25);
}

TEST_P(Agents, NeverJumpAWallInAnyDirection) {
  const Walkers walkers;
  // A diamond of walls that touch only at their corners.
  const Settings fence{
      walkers.marked("walls", {{3, 1}, {4, 2}, {5, 3}, {4, 4}, {3, 5}, {2, 4}, {1, 3}, {2, 2}})};
  std::string rows;
  for (int degrees = 0; degrees < 360; degrees += 3) rows += fmt::format("3.5,3.5,{}\n", degrees);
  for (const char* stride : {"stride=2.9", "stride=-2.9", "stride=4", "stride=100"}) {
    for (const auto& walker : walkers.after_a_step(device(), rows, {stride}, fence)) {
      EXPECT_THAT(walker, ElementsAre(testing::_, 3.5, 3.5, testing::_, 0, 0)) << stride;
    }
  }
  for (const auto& walker : walkers.after_a_step(device(), rows, {"stride=0.4"}, fence))
    EXPECT_EQ(walker[moved], 1);
}

TEST_P(Agents, PassALoneCornerAndWalkOutOfAWall) {
  const Walkers walkers;
  const auto rows =
      walkers.after_a_step(device(), "2.5,3.5,45\n3.5,3.5,0\n", {}, {walkers.marked("walls", {{3, 3}})});
  EXPECT_EQ(rows[0][moved], 1);
  EXPECT_EQ(rows[1][x], 4.5);
}

TEST_P(Agents, DepositsAddUpExactlyAndMayBeFractionalOrNegative) {
  const Walkers walkers;
  std::string crowd;
  for (int i = 0; i < 10000; ++i) crowd += "2.5,2.5,0\n";
  const auto simulation = walkers.open(device(), crowd, {"stride=0", "drops=-0.25"});
  simulation->step(3);
  EXPECT_EQ(walkers.plane(*simulation, "scent")[2 * 8 + 2], 3 * 10000 * -0.25 * 2);
  EXPECT_EQ(walkers.agents(*simulation, "walker")[9999][seen], 0);
}

TEST_P(Agents, TooManyDepositsAreReported) {
  const Walkers walkers;
  const auto simulation =
      walkers.open(device(), "2.5,2.5,0\n2.5,2.5,0\n2.5,2.5,0\n", {"stride=0", "drops=1e6"});
  EXPECT_THAT(error_from([&] { simulation->step(1); }),
              testing::HasSubstr("rules.cl:5: more than 2 million drops"));
}

TEST_P(Agents, StartAnywhereFacingAnyWay) {
  const ScratchFolder scratch;
  const auto simulation =
      open_simulation(device(), scene_of(scratch.model(walker_model, walker_rules), {"walker.count=20000"}));
  std::array<double, 4> sums{};
  for (const auto& walker : scratch.agents(*simulation, "walker")) {
    const double angle = walker[heading] * std::numbers::pi / 180;
    sums = {sums[0] + walker[x] / 8 - 0.5, sums[1] + walker[y] / 8 - 0.5, sums[2] + std::cos(angle),
            sums[3] + std::sin(angle)};
  }
  EXPECT_THAT(sums, testing::Each(testing::DoubleNear(0, 400)));
}

constexpr const char* grabber_model = R"(
world.size = [4, 1]
layers.cake = {}
breeds.grabber = { count = 50, rounds = 3, state = { slices = 0, saw = 0 } }
)";
constexpr const char* grabber_rules = R"(
void patch_setup(Patch self, World* w) { set_layer(w, cake, 7); set_layer(w, cake, 1000); }
void grabber_step(Grabber* self, World* w) { claim(w, patch(1, 0)); }
void grabber_settle(Grabber* self, World* w, bool won) {
  if (!won) { claim(w, patch(1, 0)); return; }
  add_to_layer(w, cake, patch(1, 0), -1);
  self->saw = layer_at(w, cake, patch(1, 0));
  self->slices += 1;
})";

TEST_P(Agents, AContestedCellHasOneWinnerARoundAndNoFavourite) {
  const ScratchFolder scratch;
  const auto simulation = open_simulation(device(), scene_of(scratch.model(grabber_model, grabber_rules)));
  simulation->step(1);
  std::multiset<double> seen_by_winners;
  for (const auto& grabber : scratch.agents(*simulation, "grabber")) {
    if (grabber[4] > 0) seen_by_winners.insert(grabber[5]);
  }
  // Each agent saw the layer as it was when its round began, without its own change.
  EXPECT_THAT(seen_by_winners, ElementsAre(998, 999, 1000));

  simulation->step(332);
  EXPECT_THAT(scratch.plane(*simulation, "cake"), ElementsAre(1000, 1, 1000, 1000));
  for (const auto& grabber : scratch.agents(*simulation, "grabber")) EXPECT_NEAR(grabber[4], 20, 16);
}

TEST_P(Agents, APatchRuleSeesItsNeighboursAsThePhaseBegan) {
  const ScratchFolder scratch;
  const std::string model =
      scratch.model("world.size = [4, 1]\nfields.a = {}\nfields.b = {}\nlayers.n = {}", R"(
    void patch_setup(Patch self, World* w) { set_field(w, a, self.x); set_field(w, b, 9); set_layer(w, n, self.x); }
    void patch_step(Patch self, World* w) {
      set_field(w, a, field_at(w, a, patch(self.x - 1, 0)));
      set_layer(w, n, layer_at(w, n, patch(self.x + 1, 0)));
    })");
  const auto simulation = open_simulation(device(), scene_of(model));
  simulation->step(1);
  EXPECT_THAT(scratch.plane(*simulation, "a"), ElementsAre(3, 0, 1, 2));
  EXPECT_THAT(scratch.plane(*simulation, "b"), ElementsAre(9, 9, 9, 9));
  EXPECT_THAT(scratch.plane(*simulation, "n"), ElementsAre(1, 2, 3, 0));
}

TEST_P(Agents, SortingChangesNothing) {
  for (const char* name : {"physarum", "physarum-classic", "ants"}) {
    const Scene scene = scene_of(name, {"world.size=203x157"});
    const auto sorted = open_simulation(device(), scene);
    const auto unsorted = open_simulation(device(), scene, Engine::plain);
    sorted->step(100);
    unsorted->step(100);
    EXPECT_EQ(sorted->hash(), unsorted->hash()) << name;
  }
}

TEST_P(Agents, MoveAlikeInTheFarCornerOfTheWidestWorld) {
  const auto rows = Walkers().after_a_step(device(), "1.5,0.5,20\n65534.5,0.5,20\n65535.5,0.5,20\n",
                                           {"world.size=65536x1"});
  EXPECT_EQ(rows[1][x] - 65533, rows[0][x]);
  EXPECT_EQ(rows[2][x] + 2, rows[0][x]);
}

}  // namespace
}  // namespace myxo::test
