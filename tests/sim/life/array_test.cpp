#include <random>

#include "tests/sim/life/reference.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(LifeArrays);

std::unique_ptr<Simulation> open_soup(Device& device, Settings settings, int seed) {
  settings.insert(settings.end(), {"world.size=150x21", fmt::format("seed={}", seed)});
  return open_simulation(device, scene_of("life", settings));
}

// What the world should hold once `array` has replaced the cells that the camera frames.
CellStates expected_after_writing(Simulation& world, const Array& array) {
  CellStates states = states_of(world);
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    const glm::i64vec2 cell = world.origin() + glm::i64vec2(i % array.shape[1], i / array.shape[1]);
    states.erase({cell.x, cell.y});
    if (array.values[i] != 0) states[{cell.x, cell.y}] = static_cast<int>(array.values[i]);
  }
  return states;
}

TEST_P(LifeArrays, AWorldThatIsGivenAnothersCellsRunsAsThatOneDoes) {
  for (const Settings& settings :
       {Settings{"world.edges=wrap"}, {"world.edges=walls"}, {"world.edges=open"}}) {
    const auto source = open_soup(device(), settings, 1);
    const auto copy = open_soup(device(), settings, 2);
    ASSERT_NE(copy->hash(), source->hash());
    EXPECT_THAT(source->array_names(), testing::ElementsAre("cells"));
    const Array array = source->read_array("cells");
    EXPECT_EQ(array.type, ElementType::uint8);
    EXPECT_THAT(array.shape, testing::ElementsAre(21, 150));
    copy->write_array("cells", array);
    EXPECT_EQ(copy->hash(), source->hash()) << settings.front();
    source->step(50);
    copy->step(50);
    EXPECT_EQ(copy->hash(), source->hash()) << settings.front();
  }
}

TEST_P(LifeArrays, WritingReplacesEveryStateInTheRectangleAndNothingOutside) {
  std::mt19937 random(1);
  for (const char* edges : {"world.edges=wrap", "world.edges=open"}) {
    const auto world = open_soup(device(), {edges, "life.rule=345/2/6"}, 1);
    world->step(12);
    const std::uint64_t hash = world->hash();
    Array array = world->read_array("cells");
    world->write_array("cells", array);
    EXPECT_EQ(world->hash(), hash) << edges;

    for (double& value : array.values) value = static_cast<double>(random() % 6);
    const CellStates expected = expected_after_writing(*world, array);
    world->write_array("cells", array);
    EXPECT_TRUE(states_of(*world) == expected) << edges;
    EXPECT_EQ(measure(*world, "population"), expected.size());
    EXPECT_EQ(world->read_array("cells").values, array.values);
  }
}

TEST_P(LifeArrays, AnOpenBoardThatHasMovedAwayGrowsOnlyToReachLiveCells) {
  Scene scene = scene_of("text", {});
  scene.pasted = "bo$2bo$3o!";
  const auto world = open_simulation(device(), scene);
  world->step(2000);
  Array array = world->read_array("cells");
  EXPECT_THAT(array.values, testing::Each(0));
  const std::uint64_t memory = device().allocated_memory();
  world->write_array("cells", array);
  EXPECT_EQ(device().allocated_memory(), memory);

  array.values.front() = 1;
  const CellStates expected = expected_after_writing(*world, array);
  world->write_array("cells", array);
  EXPECT_EQ(states_of(*world), expected);
  EXPECT_EQ(expected.size(), 6);
}

TEST_P(LifeArrays, ARefusedArrayLeavesTheWorldAsItWas) {
  const auto world = open_soup(device(), {}, 1);
  const std::uint64_t hash = world->hash();
  Array array = world->read_array("cells");
  const auto refusal = [&](const char* name) { return error_from([&] { world->write_array(name, array); }); };
  std::ranges::fill(array.values, 0);
  EXPECT_THAT(refusal("cell"), HasSubstr("there is no array 'cell'"));
  EXPECT_THAT(error_from([&] { world->read_array("cell"); }), HasSubstr("there is no array 'cell'"));
  array.values.back() = 2;
  EXPECT_THAT(refusal("cells"), HasSubstr("is 2, and the rule B3/S23 has only 2 states"));
  array.values.back() = 0.5;
  EXPECT_THAT(refusal("cells"), HasSubstr("not a whole number"));
  array.shape = {150, 21};
  EXPECT_THAT(refusal("cells"), HasSubstr("has the shape (21, 150)"));
  EXPECT_EQ(world->hash(), hash);
}

TEST_P(LifeArrays, AnArrayThatHostMemoryCannotHoldIsRefused) {
  Scene scene = scene_of("text", {"world.size=1000000000x1000000000"});
  scene.pasted = "3o!";
  EXPECT_THAT(error_from([&] { open_simulation(device(), scene)->read_array("cells"); }),
              HasSubstr("cells in the shape (1000000000, 1000000000) needs"));
}

}  // namespace
}  // namespace myxo::test
