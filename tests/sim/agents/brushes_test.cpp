#include <algorithm>
#include <cmath>
#include <set>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

double probed(Simulation& simulation, const std::string& name, glm::ivec2 cell) {
  for (const Measure& value : simulation.probe({cell, 0})) {
    if (value.name == name) return value.value;
  }
  return 0;
}

std::unique_ptr<Simulation> open_mould(Device& device, int count) {
  return open_simulation(device, scene_of("physarum", {"world.size=60x40", "start=scattered",
                                                       fmt::format("cell.count={}", count)}));
}

MYXO_ON_EACH_DEVICE(Brushes);

TEST_P(Brushes, PaintAlongTheStrokeAndTheEraserClearsThem) {
  for (const auto& [brush, amount] : {std::pair{"trail", 800}, {"food", 2}, {"walls", 1}}) {
    const auto mould = open_mould(device(), 0);
    mould->draw({.brush = brush, .from = {10.5, 10.5}, .to = {90.5, 10.5}, .radius = 3, .strength = 2});
    EXPECT_EQ(probed(*mould, brush, {59, 10}), amount);
    EXPECT_GT(probed(*mould, brush, {8, 10}), 0);
    EXPECT_EQ(probed(*mould, brush, {30, 14}), 0);
    mould->draw({.from = {30, 10}, .to = {30, 10}, .radius = 5, .erase = true});
    EXPECT_EQ(probed(*mould, brush, {30, 10}), 0);
    EXPECT_EQ(probed(*mould, brush, {40, 10}), amount);
    EXPECT_TRUE(mould->probe({60, 10, 0}).empty());
  }
}

TEST_P(Brushes, AWallHoldsNoScentAndLetsNoneThrough) {
  const auto heat = open_simulation(
      device(), scene_of("diffusion", {"world.size=30x30", "world.edges=walls", "start=empty"}));
  heat->draw({.brush = "heat", .from = {2, 27}, .to = {2, 27}, .radius = 3});
  heat->draw({.brush = "walls", .from = {0, 0}, .to = {30, 30}, .radius = 0});
  heat->draw({.brush = "walls", .from = {2.5, 27.5}, .to = {2.5, 27.5}, .radius = 0});
  const double total = measure(*heat, "heat.total");
  heat->step(500);
  EXPECT_NEAR(measure(*heat, "heat.total"), total, 1e-4);
  EXPECT_EQ(probed(*heat, "heat", {2, 27}), 0);
  EXPECT_GT(probed(*heat, "heat", {14, 16}), 1e-3);
  EXPECT_EQ(probed(*heat, "heat", {16, 14}), 0);
}

TEST_P(Brushes, WallsDrawnAndErasedAtTheEdgesActAsLoadedOnesDo) {
  const ScratchFolder scratch;
  const Settings settings{"world.size=23x17", "start=noise"};
  const auto drawn = open_simulation(device(), scene_of("diffusion", settings));
  drawn->draw({.brush = "walls", .from = {0, 0}, .to = {0, 9}, .radius = 2});
  drawn->draw({.brush = "walls", .from = {-5, 17}, .to = {40, 16}, .radius = 1});
  drawn->draw({.brush = "walls", .from = {22, 16}, .to = {22, 16}, .radius = 3, .erase = true});
  const Settings loads{scratch.load("walls", {drawn->size(), scratch.plane(*drawn, "walls")}),
                       scratch.load("heat", {drawn->size(), scratch.plane(*drawn, "heat")})};
  const auto loaded = open_simulation(device(), scene_of("diffusion", settings, loads));
  drawn->step(5);
  loaded->step(5);
  EXPECT_EQ(drawn->hash(), loaded->hash());
}

TEST_P(Brushes, AddAgentsUnderTheStrokeWithTheLowestFreeIdsAndEraseOnlyThoseUnderIt) {
  const ScratchFolder scratch;
  const auto mould = open_mould(device(), 2400);
  const Stroke dab{.brush = "cell", .from = {20, 20}, .to = {20, 20}, .radius = 10, .erase = true};
  const auto is_under = [](const auto& cell) { return std::hypot(cell[1] - 20, cell[2] - 20) <= 10; };
  auto spared = scratch.agents(*mould, "cell");
  std::erase_if(spared, is_under);
  mould->draw(dab);
  EXPECT_EQ(scratch.agents(*mould, "cell"), spared);

  mould->draw({dab.brush, dab.from, dab.to, dab.radius});
  const auto cells = scratch.agents(*mould, "cell");
  ASSERT_EQ(cells.size(), spared.size() + 314);
  std::set<double> free_ids;
  for (int id = 0; id < 3000; ++id) free_ids.insert(id);
  for (const auto& cell : spared) free_ids.erase(cell[0]);
  for (const auto& cell : cells) {
    if (!is_under(cell)) continue;
    EXPECT_EQ(cell[0], *free_ids.begin());
    free_ids.erase(free_ids.begin());
  }
  EXPECT_EQ(std::ranges::count_if(cells, is_under), 314);
}

TEST_P(Brushes, AnEmptiedWorldStillRuns) {
  const auto mould = open_mould(device(), 2000);
  mould->draw({.radius = 1000, .erase = true});
  mould->step(40);
  EXPECT_EQ(measure(*mould, "cell.count"), 0);
  EXPECT_EQ(measure(*mould, "trail.total"), 0);
}

}  // namespace
}  // namespace myxo::test
