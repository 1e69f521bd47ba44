#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// The rule of docs/reference/fields.md in float64.
struct Reference {
  Size size;
  std::string edges;
  std::vector<double> walls;

  // The index of a cell, or -1 for a wall.
  int open_cell(int x, int y) const {
    if (edges == "wrap" || edges == "wrap-x") x = (x + size.width) % size.width;
    if (edges == "wrap" || edges == "wrap-y") y = (y + size.height) % size.height;
    if (x < 0 || y < 0 || x >= size.width || y >= size.height || walls[y * size.width + x] != 0) return -1;
    return y * size.width + x;
  }

  std::vector<double> step(const std::vector<double>& field, double d, double e, bool four) const {
    std::vector<double> next(field.size());
    for (int i = 0; i < std::ssize(field); ++i) {
      const int x = i % size.width;
      const int y = i / size.width;
      double sum = 0;
      for (int k = 0; k < 9; ++k) {
        const int dx = k % 3 - 1;
        const int dy = k / 3 - 1;
        const bool diagonal = dx != 0 && dy != 0;
        if (k == 4 || (four && diagonal)) continue;
        const int other = open_cell(x + dx, y + dy);
        const bool pinched = diagonal && open_cell(x + dx, y) < 0 && open_cell(x, y + dy) < 0;
        sum += field[other < 0 || pinched ? i : other];
      }
      if (walls[i] == 0) next[i] = (1 - e) * ((1 - d) * field[i] + d / (four ? 4 : 8) * sum);
    }
    return next;
  }
};

std::unique_ptr<Simulation> open_heat(Device& device, const Raster& start, Settings settings) {
  const ScratchFolder scratch;
  settings.insert(settings.end(), {"start=empty", "world.size=" + to_text(start.size)});
  return open_simulation(device, scene_of("diffusion", settings, {scratch.load("heat", start)}));
}

std::vector<double> heat_after(Device& device, const Raster& start, const Settings& settings, int steps) {
  const auto simulation = open_heat(device, start, settings);
  simulation->step(steps);
  return ScratchFolder().plane(*simulation, "heat");
}

Raster impulse(Size size, int x, int y, double value) {
  Raster raster{size, std::vector<double>(static_cast<std::size_t>(size.width) * size.height)};
  raster.values[y * size.width + x] = value;
  return raster;
}

MYXO_ON_EACH_DEVICE(Fields);

TEST_P(Fields, FollowAFloat64ReferenceAtAnySizeWithAnyEdgesAndWalls) {
  const ScratchFolder scratch;
  std::uint32_t seed = 0;
  for (const Size size :
       {Size{1, 1}, {1, 9}, {9, 1}, {2, 2}, {3, 5}, {4, 4}, {7, 19}, {33, 17}, {130, 41}, {517, 3}}) {
    for (const char* edges : {"wrap", "walls", "wrap-x", "wrap-y"}) {
      for (const int variant : {0, 1, 2}) {
        SCOPED_TRACE(fmt::format("{} {} variant {}", to_text(size), edges, variant));
        Reference reference{size, edges};
        std::vector<double> field;
        for (const std::uint32_t word :
             random_words(static_cast<std::size_t>(size.width) * size.height, ++seed)) {
          reference.walls.push_back(variant > 0 && word % 4 == 0 ? 1 : 0);
          field.push_back((word >> 12) / 1024.0 - 200);
        }
        Settings loads{scratch.load("heat", {size, field})};
        if (variant > 0) loads.push_back(scratch.load("walls", {size, reference.walls}));
        const Scene scene = scene_of(
            "diffusion",
            {"world.size=" + to_text(size), std::string("world.edges=") + edges, "heat.diffusion=0.7",
             "heat.evaporation=0.03", fmt::format("heat.diffuse4={}", variant == 2)},
            loads);
        const auto tuned = open_simulation(device(), scene);
        const auto plain = open_simulation(device(), scene, Engine::plain);
        tuned->step(6);
        plain->step(6);
        for (int step = 0; step < 6; ++step) field = reference.step(field, 0.7, 0.03, variant == 2);
        EXPECT_THAT(scratch.plane(*tuned, "heat"), testing::Pointwise(testing::DoubleNear(5e-4), field));
        EXPECT_EQ(tuned->hash(), plain->hash());
      }
    }
  }
}

TEST_P(Fields, ACornerKeepsWhatItCannotHandOn) {
  EXPECT_THAT(heat_after(device(), impulse({3, 3}, 0, 0, 8), {"world.edges=walls", "heat.diffusion=1"}, 1),
              ElementsAre(5, 1, 0, 1, 1, 0, 0, 0, 0));
}

TEST_P(Fields, SpreadToFourNeighboursOnRequest) {
  EXPECT_THAT(
      heat_after(device(), impulse({3, 3}, 1, 1, 10), {"heat.diffuse4=true", "heat.diffusion=0.4"}, 1),
      ElementsAre(0, 1, 0, 1, 6, 1, 0, 1, 0));
}

TEST_P(Fields, ASymmetricStartStaysSymmetricToTheBit) {
  const auto heat = heat_after(device(), impulse({11, 11}, 5, 5, 1), {"heat.diffusion=0.83"}, 50);
  for (int i = 0; i < 121; ++i) {
    const int x = i % 11;
    const int y = i / 11;
    EXPECT_GT(heat[i], 0);
    EXPECT_THAT((std::array{heat[y * 11 + 10 - x], heat[(10 - y) * 11 + x], heat[x * 11 + y]}),
                Each(heat[i]));
  }
}

TEST_P(Fields, AUniformFieldStaysUniform) {
  EXPECT_THAT(heat_after(device(), {{7, 5}, std::vector(35, 0.3)},
                         {"world.edges=walls", "heat.diffusion=0.37"}, 1000),
              Each(double{0.3F}));
}

TEST_P(Fields, AnImpulseFadesAndWidensAtTheStatedRates) {
  const auto heat = heat_after(device(), impulse({101, 101}, 50, 50, 1),
                               {"heat.diffusion=0.6", "heat.evaporation=0.02"}, 40);
  const double total = std::reduce(heat.begin(), heat.end());
  double variance = 0;
  for (int i = 0; i < std::ssize(heat); ++i) variance += heat[i] / total * std::pow(i % 101 - 50, 2);
  EXPECT_NEAR(total, std::pow(0.98, 40), 1e-6);
  EXPECT_NEAR(variance, 0.75 * 0.6 * 40, 1e-4);
}

TEST_P(Fields, EachHasItsOwnRates) {
  const ScratchFolder scratch;
  const std::string model =
      scratch.model("world.size = [3, 1]\nfields.a.evaporation = 0.5\nfields.b.diffusion = 1\nfields.c = {}");
  const Raster start = impulse({3, 1}, 1, 0, 8);
  const auto simulation = open_simulation(
      device(),
      scene_of(model, {}, {scratch.load("a", start), scratch.load("b", start), scratch.load("c", start)}));
  simulation->step(1);
  EXPECT_THAT(scratch.plane(*simulation, "a"), ElementsAre(0, 4, 0));
  EXPECT_THAT(scratch.plane(*simulation, "b"), ElementsAre(3, 2, 3));
  EXPECT_THAT(scratch.plane(*simulation, "c"), ElementsAre(0, 8, 0));
}

TEST_P(Fields, DirectionsRunAnticlockwiseFromEastAndTheLowestWinsATie) {
  const ScratchFolder scratch;
  const auto peak = open_heat(device(), impulse({3, 3}, 1, 1, 1), {});
  EXPECT_THAT(scratch.plane(*peak, "heat.direction"), ElementsAre(315, 270, 225, 0, 0, 180, 45, 90, 135));
  const auto pit = open_heat(device(), impulse({3, 3}, 1, 1, -1), {});
  EXPECT_THAT(scratch.plane(*pit, "heat.min_direction"), ElementsAre(315, 270, 225, 0, 0, 180, 45, 90, 135));
}

TEST_P(Fields, ADirectionWrapsButNeverPointsIntoAWall) {
  const ScratchFolder scratch;
  const Raster spike = impulse({5, 1}, 0, 0, 1);
  EXPECT_THAT(scratch.plane(*open_heat(device(), spike, {"world.edges=wrap-x"}), "heat.direction"),
              ElementsAre(0, 180, 0, 0, 0));
  EXPECT_THAT(scratch.plane(*open_heat(device(), spike, {"world.edges=walls"}), "heat.direction"),
              ElementsAre(0, 180, 0, 0, 180));
}

TEST_P(Fields, TheGradientOfAPlaneIsItsSlope) {
  const ScratchFolder scratch;
  const auto ramp = open_heat(device(), {{3, 3}, {0, 2, 4, 5, 7, 9, 10, 12, 14}}, {"world.edges=walls"});
  EXPECT_EQ(scratch.plane(*ramp, "heat.gradient_x")[4], 2);
  EXPECT_EQ(scratch.plane(*ramp, "heat.gradient_y")[4], 5);
}

TEST_P(Fields, AnOverflowStopsTheRunAndNamesTheCell) {
  const Raster spike = impulse({9, 9}, 6, 2, 3e38);
  EXPECT_THAT(error_from([&] { open_heat(device(), spike, {})->step(1); }),
              HasSubstr("heat became infinite or not a number at cell (6, 2) in step 0"));
}

TEST_P(Fields, TinyValuesBecomeZero) {
  EXPECT_THAT(
      heat_after(device(), {{2, 1}, {1.5e-30, 3e-30}}, {"heat.diffusion=0", "heat.evaporation=0.5"}, 1),
      ElementsAre(0, double{3e-30F} / 2));
}

}  // namespace
}  // namespace myxo::test
