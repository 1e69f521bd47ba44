#include <algorithm>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;

using Frame = std::vector<std::uint8_t>;

std::array<int, 4> pixel(const Frame& frame, int width, int x, int y) {
  const auto* parts = &frame[std::size_t{4} * (y * width + x)];
  return {parts[0], parts[1], parts[2], parts[3]};
}

std::unique_ptr<Simulation> open_heat(Device& device, const Raster& heat, Settings settings) {
  settings.push_back("world.size=" + to_text(heat.size));
  const ScratchFolder scratch;
  return open_simulation(device, scene_of("diffusion", settings, {scratch.load("heat", heat)}));
}

MYXO_ON_EACH_DEVICE(Painting);

TEST_P(Painting, ThePlainStyleShowsTheColourMapWithRowZeroOnTop) {
  const auto heat = open_heat(device(), {{2, 2}, {0, 1000, 0, 0}}, {"view.colour_map=viridis"});
  const Frame frame = paint_frame(device(), *heat, {20, 20});
  EXPECT_THAT(pixel(frame, 20, 9, 9), ElementsAre(0x44, 0x01, 0x54, 255));
  EXPECT_THAT(pixel(frame, 20, 10, 10), ElementsAre(0x44, 0x01, 0x54, 255));
  EXPECT_GT(pixel(frame, 20, 10, 9)[0], 0xE0);
  EXPECT_NEAR(heat->legend().value().high, 1000, 125);
}

TEST_P(Painting, ZoomedOutCellsAreAveragedAndDoNotShimmer) {
  Raster checks{{300, 300}, std::vector<double>(90000)};
  for (int i = 0; i < 90000; ++i) checks.values[i] = (i + i / 300) % 2;
  const auto heat = open_heat(device(), checks, {"view.zoom=1.3"});
  std::vector<int> reds;
  for (const double x : {0.5, 0.5011, 0.5029}) {
    heat->parameters().set("view.x", x);
    const Frame frame = paint_frame(device(), *heat, {31, 31});
    for (std::size_t i = 0; i < frame.size(); i += 4) reds.push_back(frame[i]);
  }
  const auto [least, most] = std::ranges::minmax(reds);
  // The middle of magma has a red of 183, and its ends 0 and 252.
  EXPECT_NEAR(least, 170, 15);
  EXPECT_LE(most - least, 6);
}

TEST_P(Painting, TheLitStyleIsAsBrightForFineDetailAsForItsMean) {
  Raster dots{{520, 520}, std::vector<double>(270400)};
  for (int i = 0; i < 270400; ++i) dots.values[i] = i % 2 == 0 && i / 520 % 2 == 0 ? 4 : 0;
  const auto red = [&](const Raster& heat) {
    return pixel(
        paint_frame(device(), *open_heat(device(), heat, {"view.style=lit", "view.zoom=0.25"}), {20, 20}), 20,
        10, 10)[0];
  };
  EXPECT_NEAR(red(dots), red({dots.size, std::vector(270400, 1.0)}), 3);
}

TEST_P(Painting, ZoomedInAnAgentIsAShapeThatPointsAlongItsHeading) {
  const ScratchFolder scratch;
  const std::string model = scratch.model("world.size = [1, 1]\nbreeds.bug = {}\nview.glow = 0");
  const auto lit_pixels = [&](int heading) {
    const std::string table = scratch.write("bug.csv", fmt::format("x,y,heading\n0.5,0.5,{}", heading));
    const Frame frame =
        paint_frame(device(), *open_simulation(device(), scene_of(model, {}, {"bug=" + table})), {600, 600});
    // A dart stops growing at a sixth of the frame.
    const auto is_lit = [&](int x, int y) { return pixel(frame, 600, 250 + x, 250 + y)[0] > 128; };
    return std::array{is_lit(92, 50), is_lit(50, 8), is_lit(8, 50), is_lit(50, 92)};
  };
  EXPECT_THAT(lit_pixels(0), ElementsAre(true, false, false, false));
  EXPECT_THAT(lit_pixels(90), ElementsAre(false, true, false, false));
}

TEST_P(Painting, LayersAndWallsFadeWithTheirOpacity) {
  const ScratchFolder scratch;
  const std::string model = scratch.write("a.model", R"(world 3 x 1
view (glow = 0, smooth = false)
layer food (opacity = 0.2)
patches {
  setup { food = int(here.x == 0) }
  wall = here.x == 2
})");
  for (const auto& [name, x] : {std::pair{"food.opacity", 5}, {"view.wall_opacity", 27}}) {
    const auto world = open_simulation(device(), {model});
    EXPECT_EQ(world->parameters().get<double>("food.opacity"), 0.2);
    const auto above_ground = [&](double opacity) {
      world->parameters().set(name, opacity);
      const Frame frame = paint_frame(device(), *world, {30, 10});
      return pixel(frame, 30, x, 7)[1] - pixel(frame, 30, 15, 7)[1];
    };
    EXPECT_NEAR(above_ground(0), 0, 1) << name;
    EXPECT_GT(above_ground(0.2), 10) << name;
    EXPECT_GT(above_ground(1), above_ground(0.2) + 20) << name;
  }
}

TEST_P(Painting, ThePatchesColourRuleHidesTheSettingsThatItPaintsOver) {
  const ScratchFolder scratch;
  const auto shown = [&](const std::string& colour, const Settings& settings) {
    const std::string model =
        scratch.write("a.model", "world 2 x 2\nfield heat\npatches { colour = " + colour + " }");
    const auto world = open_simulation(device(), scene_of(model, settings));
    const Parameters& table = world->parameters();
    return std::array{table.matters(table.at("heat.colour")), table.matters(table.at("heat.brightness"))};
  };
  EXPECT_THAT(shown("#ff0000", {}), ElementsAre(false, false));
  EXPECT_THAT(shown("#ff0000", {"view.patch_colours=false"}), ElementsAre(true, true));
  EXPECT_THAT(shown("field_colour(heat, 1)", {}), ElementsAre(true, false));
}

TEST_P(Painting, PlainLifeIsWhiteOnBlack) {
  const auto block = open_simulation(device(), {.name = "block", .pasted = "2o$2o!"});
  block->parameters().set_from_text("view.style", "plain");
  const Frame frame = paint_frame(device(), *block, {200, 200});
  EXPECT_THAT(pixel(frame, 200, 100, 100), ElementsAre(255, 255, 255, 255));
  EXPECT_THAT(pixel(frame, 200, 20, 20), ElementsAre(0, 0, 0, 255));
}

TEST_P(Painting, ArrowsPointToTheHighestOrLowestNeighbour) {
  const auto heat = open_heat(device(), {{3, 3}, {0, 0, 0, -1, 0, 1, 0, 0, 0}}, {});
  // An arrow's barbs lie beside the front half of its shaft.
  const auto barbs = [&](const char* arrows) {
    heat->parameters().set_from_text("view.arrows", arrows);
    const Frame frame = paint_frame(device(), *heat, {300, 300});
    return std::array{pixel(frame, 300, 129, 157)[1] > 180, pixel(frame, 300, 171, 157)[1] > 180};
  };
  EXPECT_THAT(barbs("off"), ElementsAre(false, false));
  EXPECT_THAT(barbs("maximum"), ElementsAre(false, true));
  EXPECT_THAT(barbs("gradient"), ElementsAre(false, true));
  EXPECT_THAT(barbs("minimum"), ElementsAre(true, false));
}

TEST_P(Painting, AStillWorldGivesAStillPictureAndEveryPixelIsWritten) {
  const auto mould = open_simulation(device(), scene_of("physarum", {"world.size=96x60"}));
  for (const Size size : {Size{1, 1}, {7, 130}, {131, 77}}) {
    for (const bool economy : {false, true}) {
      mould->step(10);
      const Frame frame = paint_frame(device(), *mould, size, economy);
      EXPECT_EQ(paint_frame(device(), *mould, size, economy), frame);
      for (std::size_t i = 3; i < frame.size(); i += 4) ASSERT_EQ(frame[i], 255);
    }
  }
}

}  // namespace
}  // namespace myxo::test
