#include <gmock/gmock.h>

#include "tests/sim/agents/language/model_text.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {
namespace {

MYXO_ON_EACH_DEVICE(NeighbourLoops);

// The second search goes all round the world, and so works out every offset in the general way.
TEST_P(NeighbourLoops, AreThoseOfASearchThroughAllAgentsAtAnyEdgeRadiusAndDensity) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    param radius = 1
    breed dot (count = 1) {
      int found
      step {
        let near = sum(way_to(o) for o in dot within radius)
        let all = sum(way_to(o) for o in dot within 100000 if dot_of(way_to(o)) <= radius * radius)
        found = count(dot within radius)
        assert(found == count(o in dot within 100000 if dot_of(way_to(o)) <= radius * radius))
        assert(length(near - all) <= 0.001 * radius * found)
        let turns = 0
        for o in dot within radius {
          turns += 1
          if turns == 2 { break }
        }
        assert(turns == min(found, 2))
      }
    }
    function dot_of(vector way) = way.x * way.x + way.y * way.y
    measure found = sum(dot.found))");
  struct Case {
    const char* size;
    std::int64_t count;
    double radius;
  };
  for (const char* edges : {"wrap", "walls", "wrap-x"}) {
    for (const auto& [size, count, radius] : {Case{"13x9", 300, 2.5},
                                              {"13x9", 40, 6},
                                              {"100x61", 90, 17},
                                              {"65536x2", 200, 9000},
                                              {"3x40000", 200, 30000}}) {
      Parameters& parameters = world->parameters();
      parameters.set_from_text("world.edges", edges);
      parameters.set_from_text("world.size", size);
      parameters.set("dot.count", count);
      parameters.set("radius", radius);
      world->reset();
      EXPECT_EQ(error_from([&] { world->step(1); }), no_mistakes) << size << " " << edges;
      EXPECT_GT(measure(*world, "found"), count);
    }
  }
}

TEST_P(NeighbourLoops, ADenseBreedLooksTheSameAfterItsSlotsHaveChanged) {
  const ModelText model;
  const auto world = model.open(
      device(), "world 40 x 40\nview (afterglow = 0)\nbreed dot (count = 20000) { step { turn(1) } }");
  const std::vector<std::uint8_t> before = paint_frame(device(), *world, {8, 8});
  world->step(1);
  EXPECT_EQ(paint_frame(device(), *world, {8, 8}), before);
  world->draw({"dot", {0, 0}, {20, 20}, 15, 1, true});
  EXPECT_NE(paint_frame(device(), *world, {8, 8}), before);
}

}  // namespace
}  // namespace myxo::test
