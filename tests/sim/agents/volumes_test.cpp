// Worlds in three dimensions, against references that share no code with the engine.

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>

#include "sim/interfaces/statistics.hpp"
#include "tests/sim/agents/language/model_text.hpp"

namespace myxo::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

MYXO_ON_EACH_DEVICE(Volumes);

// The cells of a field, with the edges that its world has.
struct Block {
  // Returns -1 beyond an edge that does not wrap.
  int number_of(glm::ivec3 cell) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (!wraps[axis] && (cell[axis] < 0 || cell[axis] >= sides[axis])) return -1;
    }
    cell = (cell + (2 * sides)) % sides;
    return (((cell.z * sides.y) + cell.y) * sides.x) + cell.x;
  }
  glm::ivec3 cell(int number) const {
    return {number % sides.x, number / sides.x % sides.y, number / sides.x / sides.y};
  }
  int count() const { return sides.x * sides.y * sides.z; }

  glm::ivec3 sides;
  glm::bvec3 wraps;
};

TEST_P(Volumes, AFieldSharesWithItsSixNeighboursAndNotThroughWalls) {
  const ModelText model;
  for (const auto& [edges, wraps] : {std::pair{"wrap", glm::bvec3(true)}, {"wrap-xz", {true, false, true}}}) {
    const Block block{{13, 5, 7}, wraps};
    const auto world = model.open(device(), R"(world 13 x 5 x 7
field heat (diffusion = 0.6, evaporation = 0.1)
patches {
  wall = here.x == 4 and here.z < 3
  setup { heat = random }
})",
                                  {fmt::format("world.edges={}", edges)});
    const std::vector<double> before = world->read_array("heat").values;
    const std::vector<double> walls = world->read_array("walls").values;
    EXPECT_EQ(std::reduce(walls.begin(), walls.end()), 15);
    std::vector<double> wanted(before.size());
    for (int i = 0; i < block.count(); ++i) {
      double rise = 0;
      for (int face = 0; face < 6; ++face) {
        glm::ivec3 beyond = block.cell(i);
        beyond[face / 2] += face % 2 == 0 ? 1 : -1;
        if (const int other = block.number_of(beyond); other >= 0 && walls[other] == 0)
          rise += before[other] - before[i];
      }
      wanted[i] = walls[i] != 0 ? 0 : 0.9 * (before[i] + (0.1 * rise));
    }
    world->step(1);
    EXPECT_THAT(world->read_array("heat").values, Pointwise(DoubleNear(1e-6), wanted)) << edges;
  }
}

TEST_P(Volumes, AConvolutionIsTheWeightedSumOfABall) {
  const ModelText model;
  const auto world = model.open(device(), R"(world 21 x 9 x 8
param radius = 2
field heat
field felt
patches {
  setup { heat = random }
  step { felt = convolve(heat, radius, 1 + 0.1 * offset.x + 0.2 * offset.y - 0.05 * offset.z) }
})",
                                {"world.edges=wrap-xz"});
  const Block block{{21, 9, 8}, {true, false, true}};
  const std::vector<double> heat = world->read_array("heat").values;
  // The first is summed directly, and the second is transformed.
  for (const double radius : {2.5, 4.5}) {
    world->parameters().set("radius", radius);
    world->step(1);
    const std::vector<double> felt = world->read_array("felt").values;
    const Block box{glm::ivec3(9), glm::bvec3(false)};
    for (int i = 0; i < block.count(); i += 7) {
      double sum = 0;
      for (int k = 0; k < box.count(); ++k) {
        const glm::ivec3 offset = box.cell(k) - 4;
        const int other = block.number_of(block.cell(i) + offset);
        if (other >= 0 && glm::length(glm::dvec3(offset)) <= radius)
          sum += heat[other] * (1 + glm::dot(glm::dvec3(offset), {0.1, 0.2, -0.05}));
      }
      ASSERT_NEAR(felt[i], sum, 2e-4) << "radius " << radius << ", cell " << i;
    }
  }
}

// A row of a breed's table has id, x, y, z, heading, pitch and roll, and then the state.
glm::dvec3 place_in(const std::vector<double>& row) {
  return {row[1], row[2], row[3]};
}

TEST_P(Volumes, AgentsTurnTiltAndRollAboutTheirOwnAxes) {
  const ModelText model;
  model.write("a.model", R"(world 20 x 20 x 20, wrap
breed moth (count = 6) {
  step {
    if id == 1 { turn(90) }
    if id == 5 { orient(40, 20, -70) }
    if id == 2 { tilt(90) }
    if id == 3 {
      roll(90)
      turn(90)
    }
    if id == 4 { turn_towards(vector(0, 0, 1), 30) }
    forward(12)
  }
})");
  const std::string table = model.write("moths.csv", "x,y,z\n9,9,9\n9,9,9\n9,9,9\n9,9,9\n9,9,9\n9,9,9\n");
  const auto loaded = open_simulation(device(), scene_of(model.path("a.model"), {}, {"moth=" + table}));
  loaded->step(1);
  const auto moths = model.agents(*loaded, "moth");
  const std::vector<glm::dvec3> wanted{
      {1, 9, 9}, {9, 17, 9}, {9, 9, 17}, {9, 9, 17}, {9 + (6 * std::numbers::sqrt3), 9, 15}};
  for (std::size_t i = 0; i < wanted.size(); ++i)
    EXPECT_LT(glm::distance(place_in(moths[i]), wanted[i]), 1e-3) << "moth " << i;
  EXPECT_NEAR(moths[1][4], 90, 1e-3);
  EXPECT_NEAR(moths[4][5], -30, 1e-3);
  EXPECT_THAT(std::vector(moths[5].begin() + 4, moths[5].end()), Pointwise(DoubleNear(1e-3), {40, 20, -70}));
}

TEST_P(Volumes, AgentsFindTheNeighboursThatAPlainSearchFinds) {
  const ModelText model;
  const auto world = model.open(device(), R"(world 23 x 9 x 14
breed mote (count = 400) {
  int near
  step { near = count(mote within 3.3) }
})",
                                {"world.edges=wrap-xz"});
  world->step(1);
  const auto motes = model.agents(*world, "mote");
  for (const auto& own : motes) {
    const auto is_near = [&](const std::vector<double>& other) {
      const glm::dvec3 way = place_in(other) - place_in(own);
      return other[0] != own[0] &&
             glm::length(glm::dvec3(std::remainder(way.x, 23), way.y, std::remainder(way.z, 14))) <= 3.3;
    };
    EXPECT_EQ(own.back(), std::ranges::count_if(motes, is_near));
  }
}

TEST_P(Volumes, BirthsFillEachFreePatchOnceAndNoAgentCrossesAWall) {
  const ModelText model;
  const auto world = model.open(device(), R"(world 5 x 4 x 9, walls
patches { wall = here.z == 3 }
breed yeast (count = 1, one_per_patch) {
  setup corner { move_to(patch(0, 0, 0)) }
  step { hatch_on(one_of(neighbours6) or here) }
}
breed gnat (count = 50) {
  setup { move_to(patch(2, 2, 7)) }
  step { if not forward(2.7) { turn_towards(random_direction, 180) } }
}
measure in_front = count(g in gnat if g.position.z < 4))");
  world->step(200);
  EXPECT_EQ(measure(*world, "yeast.count"), 60);
  EXPECT_EQ(measure(*world, "in_front"), 0);
}

TEST_P(Volumes, TheTunedEngineGivesTheBitsOfThePlainOne) {
  for (const char* name : {"physarum-3d", "flocking-3d", "gray-scott-3d"}) {
    const auto hash_by = [&](Engine engine) {
      const auto world = open_simulation(device(), scene_of(name, {"world.size=37x18x21"}), engine);
      world->step(20);
      return world->hash();
    };
    EXPECT_EQ(hash_by(Engine::tuned), hash_by(Engine::plain)) << name;
  }
}

TEST_P(Volumes, NearCellsHideFarOnesUntilTheWorldIsCutOrTheCameraGoesRound) {
  const ModelText model;
  const auto world = model.open(device(), R"(world 16 x 16 x 16
view (turn = 0, tilt = 0, glow = 0, box = false, ground = #000000)
layer unused
patches {
  colour {
    if distance(vector(8, 8, 3)) < 3 { return rgb(1, 0, 0) }
    return if distance(vector(8, 8, 13)) < 3 then rgb(0, 0, 1) else rgb(0, 0, 0)
  }
})");
  const auto redness_with = [&](const Settings& settings) {
    for (const Override& setting : scene_of("", settings).settings)
      world->parameters().set_from_text(setting.name, setting.text);
    const std::vector<std::uint8_t> frame = paint_frame(device(), *world, {33, 33});
    EXPECT_LT(frame[0] + frame[1] + frame[2], 12);
    return frame[4 * 33 * 33 / 2 - 2] - frame[4 * 33 * 33 / 2];
  };
  for (const std::string shape : {"cloud", "surface", "cubes"}) {
    EXPECT_GT(redness_with({"view.shape=" + shape, "view.absorption=5", "view.turn=0", "view.cut=off"}), 40)
        << shape;
    EXPECT_LT(redness_with({"view.cut=z"}), -40) << shape;
    EXPECT_LT(redness_with({"view.cut=off", "view.turn=180"}), -40) << shape;
  }
}

TEST(Volume, AWordOfTheOtherSpaceIsALocatedError) {
  const ModelText model;
  EXPECT_THAT(model.mistakes_in("world 8 x 8 x 8\nbreed a {\n  step { move(polar(1, 90)) }\n}"),
              testing::AllOf(HasSubstr("a.model:3:15"), HasSubstr("dimensions")));
  EXPECT_THAT(model.mistakes_in("world 8 x 8\nbreed a {\n  step { roll(90) }\n}"),
              testing::AllOf(HasSubstr("a.model:3:10"), HasSubstr("dimensions")));
}

TEST(Volume, AWorldThatDoesNotFitIsRefusedWithTheMemoryThatItNeeds) {
  const std::uint64_t before = cpu_device().allocated_memory();
  EXPECT_THAT(error_from([] {
                open_simulation(cpu_device(), scene_of("physarum-3d", {"world.size=1600x1600x1600",
                                                                       "cell.count=2000000000"}));
              }),
              testing::ContainsRegex("a world of 1600x1600x1600 needs [0-9.]+ GB"));
  EXPECT_EQ(cpu_device().allocated_memory(), before);
}

TEST(Volume, AFieldIsExportedSliceBySliceAndLoadsAgain) {
  const ModelText model;
  const auto world = model.open(cpu_device(), R"(world 4 x 3 x 2
field heat
field copy
patches { setup { heat = here.x + 10 * here.y + 100 * here.z } })");
  world->export_to("heat", model.path("heat.npy"));
  EXPECT_THAT(model.read("heat.npy"), HasSubstr("'shape': (2, 3, 4)"));
  const auto loaded = open_simulation(
      cpu_device(), scene_of(model.path("a.model"), {}, {"copy=" + model.path("heat.npy").string()}));
  EXPECT_EQ(loaded->read_array("copy").values.at(12 + 8 + 1), 121);
  EXPECT_EQ(loaded->probe({1, 2, 1}).at(1).value, 121);

  world->export_to("heat", model.path("heat.vti"));
  if (model.run({"/usr/bin/python3", "-c", "import vtkmodules"}).status != 0)
    GTEST_SKIP() << "VTK is not installed.";
  const Outcome read = model.run({"/usr/bin/python3", "-c", R"(
from vtkmodules.vtkIOXML import vtkXMLImageDataReader
reader = vtkXMLImageDataReader()
reader.SetFileName("heat.vti")
reader.Update()
image = reader.GetOutput()
print(image.GetDimensions(), image.GetScalarComponentAsDouble(1, 2, 1, 0)))"});
  EXPECT_EQ(read.output, "(4, 3, 2) 121.0\n") << read.errors;
}

TEST(Volume, PointsInAnyUnitsAreFittedIntoTheWorldAndJoinedByFilaments) {
  const ScratchFolder scratch;
  const std::string table =
      scratch.write("sky.csv", "X,Y,Z,Weight\r\n-700,30,1e4,5\r\n300,30,1e4,5\r\n-200,30,10250,5\r\n");
  const auto world = open_simulation(
      cpu_device(), scene_of("cosmic-web", {"world.size=20x20x20", "reach=6"}, {"galaxy=" + table}));
  const auto galaxies = scratch.agents(*world, "galaxy");
  EXPECT_LT(glm::distance(place_in(galaxies[0]), {1, 10, 7.75}), 1e-3);
  EXPECT_LT(glm::distance(place_in(galaxies[2]), {10, 10, 12.25}), 1e-3);
  world->step(300);
  const auto trace_at = [&](glm::ivec3 cell) { return world->probe(cell).at(1).value; };
  EXPECT_GT(trace_at({5, 10, 10}), 10 * trace_at({5, 2, 10}));
}

}  // namespace
}  // namespace myxo::test
