#include "sim/interfaces/statistics.hpp"

#include <numeric>

#include "app/window/session/measure_history.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;

MYXO_ON_EACH_DEVICE(WorldStatistics);

// A bug of age 40 dies, and one of age 20 has a child. Enough of them are sorted now and then.
Scene bugs(const ScratchFolder& scratch, const Settings& settings, const Settings& loads = {}) {
  return scene_of(scratch.model(R"(
world.size = [67, 50]
fields.scent = {}
layers.mud = {}
breeds.bug = { count = 1500, state = { age = 0, weight = 0.5, hungry = true } }
breeds.stone.count = 0
)",
                                R"(
void bug_step(Bug* self, World* w) {
  forward(w, self, 1);
  if (++self->age == 20) hatch(w, self, 1);
  if (self->age == 40) die(w, self);
}
void bug_born(Bug* self, World* w) { self->age = 0; }
)"),
                  settings, loads);
}

TEST_P(WorldStatistics, AHistogramCountsEveryCellOfAFieldOrALayer) {
  const ScratchFolder scratch;
  Raster scent{{67, 50}, std::vector<double>(67 * 50)};
  Raster mud = scent;
  std::vector<std::uint64_t> of_scent(64);
  std::vector<std::uint64_t> of_mud(51);
  const std::vector<std::uint32_t> words = random_words(scent.values.size(), 5);
  for (std::size_t i = 0; i < words.size(); ++i) {
    scent.values[i] = (words[i] % 129 / 4.0) - 8;
    mud.values[i] = (words[i] % 101) - 30.0;
    ++of_scent[std::min(words[i] % 129 / 2, 63U)];
    ++of_mud[words[i] % 101 / 2];
  }
  const auto world =
      open_simulation(device(), bugs(scratch, {}, {scratch.load("scent", scent), scratch.load("mud", mud)}));
  Statistics& statistics = *world->statistics();
  EXPECT_THAT(statistics.histogram_names(), ElementsAre("scent", "mud"));
  EXPECT_THAT(statistics.histogram("scent"), testing::FieldsAre(-8, 24, false, "cells", of_scent));
  EXPECT_THAT(statistics.histogram("mud"), testing::FieldsAre(-30, 72, true, "cells", of_mud));

  const auto empty = open_simulation(device(), bugs(scratch, {}));
  EXPECT_EQ(empty->statistics()->histogram("scent").counts.front(), 67 * 50);
  EXPECT_THAT(empty->statistics()->histogram("mud").counts, ElementsAre(67 * 50));
}

TEST_P(WorldStatistics, EachMeasureCanBeHadAlone) {
  const auto world = open_simulation(device(), scene_of("ants-classic"));
  world->step(60);
  for (const auto& [name, value] : world->measures())
    EXPECT_EQ(world->statistics()->measure(name), value) << name;
  EXPECT_FALSE(world->statistics()->measure("trail.median"));
}

TEST_P(WorldStatistics, LifeCountsItsLiveCellsByTheirNeighbours) {
  for (const auto& [size, edges] :
       {std::pair{Size{131, 5}, "wrap"}, {{128, 3}, "wrap"}, {{131, 5}, "walls"}}) {
    const auto world = open_simulation(
        device(), scene_of("life", {"world.size=" + to_text(size), std::string("world.edges=") + edges,
                                    "life.density=0.5"}));
    std::set<std::pair<int, int>> live;
    for (int cell = 0; cell < size.width * size.height; ++cell) {
      const glm::ivec2 place(cell % size.width, cell / size.width);
      if (world->probe({place, 0}).front().value == 1) live.emplace(place.x, place.y);
    }
    std::vector<std::uint64_t> expected(9);
    for (const auto& [x, y] : live) {
      std::size_t around = 0;
      for (int place = 0; place < 9; ++place) {
        std::pair other(x + (place % 3) - 1, y + (place / 3) - 1);
        if (edges == std::string("wrap"))
          other = {(other.first + size.width) % size.width, (other.second + size.height) % size.height};
        around += live.count(other);
      }
      ++expected.at(around - 1);
    }
    EXPECT_GT(live.size(), 100);
    EXPECT_EQ(world->statistics()->histogram("neighbours").counts, expected) << to_text(size) << edges;
  }
}

TEST_P(WorldStatistics, AClickFindsTheNearestAgentOfAnyBreedWithinReach) {
  const ScratchFolder scratch;
  const auto world = open_simulation(
      device(),
      bugs(scratch, {},
           {"bug=" + scratch.write("bugs.csv", "id,x,y,heading,age\n9,10,10,0,0\n4,10,10,90,7\n2,30,10,0,0"),
            "stone=" + scratch.write("stones.csv", "id,x,y\n4,13,10")}));
  Statistics& statistics = *world->statistics();
  statistics.track_nearest({11.4, 10}, 5);
  const AgentView bug = statistics.tracked().value();
  EXPECT_EQ(bug.tag, (AgentTag{0, 4}));
  EXPECT_EQ(bug.place, glm::dvec2(10, 10));
  EXPECT_EQ(bug.heading, 90);
  EXPECT_EQ(bug.state, (decltype(bug.state){{"age", std::int64_t{7}}, {"weight", 0.5}, {"hungry", true}}));
  statistics.track_nearest({11.6, 10}, 5);
  EXPECT_EQ(statistics.tracked().value().breed, "stone");
  world->draw({.from = {13, 10}, .to = {13, 10}, .radius = 1, .erase = true});
  EXPECT_FALSE(statistics.tracked());
  statistics.track_nearest({20, 10}, 5);
  EXPECT_FALSE(statistics.tracked());
}

TEST_P(WorldStatistics, AnAgentIsTrackedThroughSortingAndNotMistakenForTheHeirToItsId) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), bugs(scratch, {}));
  const auto unwatched = open_simulation(device(), bugs(scratch, {}));
  Statistics& statistics = *world->statistics();
  statistics.track_nearest({30, 30}, 10);
  const std::uint32_t id = statistics.tracked().value().tag.id;
  for (int round = 0; round < 3; ++round) {
    world->step(13);
    const AgentView seen = statistics.tracked().value();
    const std::vector<double> row = scratch.agents(*world, "bug").at(id);
    EXPECT_EQ(seen.place, glm::dvec2(row[1], row[2]));
    EXPECT_EQ(seen.state[0].second, Value(std::int64_t{13} * (round + 1)));
  }
  world->step(22);
  ASSERT_EQ(scratch.agents(*world, "bug").at(id)[0], id);
  EXPECT_FALSE(statistics.tracked());
  unwatched->step(61);
  EXPECT_EQ(world->hash(), unwatched->hash());
}

TEST(MeasureHistory, StaysBoundedAndEvenAndForgetsWhatARewindUndoes) {
  MeasureHistory history;
  const auto add = [&](std::uint64_t step) {
    history.add(step, {{"twice", 2.0 * static_cast<double>(step)}});
  };
  for (std::uint64_t step = 0; step <= 100'001; ++step) add(step);
  const std::vector<std::uint64_t>& steps = history.steps();
  EXPECT_THAT(steps.size(), testing::AllOf(testing::Le(MeasureHistory::capacity),
                                           testing::Ge(MeasureHistory::capacity / 2)));
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) ASSERT_EQ(steps[i], 32 * i);
  EXPECT_EQ(history.values(0).back(), 200'002);

  history.forget_from(70);
  for (const int step : {70, 71, 72}) add(step);
  history.add(72, {{"twice", -1.5}});
  EXPECT_EQ(history.table(), "step,twice\n0,0\n32,64\n64,128\n70,140\n71,142\n72,-1.5\n");
  history.add(80, {{"=other", 1}});
  EXPECT_EQ(history.table(), "step,'=other\n80,1\n");
}

}  // namespace
}  // namespace myxo::test
