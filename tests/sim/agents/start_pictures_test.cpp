// Worlds of agents that start from words and pictures.

#include <numeric>

#include "sim/files/picture.hpp"
#include "sim/parameters/picture_parameters.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

constexpr Size pictured_world{40, 20};

// Its set-up rules put every agent in a corner, one after the other.
constexpr const char* cornering_model = R"(
world 40 x 20
field scent (brush = 3)
layer food (brush = 7)
breed bug (count = 900) {
  float born_at
  setup {
    born_at = position.x
    move_to(vector(1, 1))
  }
  step { move_to(vector(39, 19)) }
}
patches { setup { food = 2 } }
)";

// A square whose left half is white and whose right half is grey. At scale 0.5 it takes the cells from (15,
// 5) up to (25, 15).
std::string two_tones(const ScratchFolder& scratch) {
  Raster raster{{10, 10}, std::vector<double>(100)};
  for (std::size_t i = 0; i < raster.values.size(); ++i) raster.values[i] = i % 10 < 5 ? 1 : 0.2;
  write_grey_png(scratch.path("tones.png"), raster);
  return scratch.path("tones.png");
}

Scene on_two_tones(const ScratchFolder& scratch, const std::string& parts, Settings settings = {}) {
  settings.insert(settings.end(), {"picture.1.source=" + two_tones(scratch), "picture.1.becomes=" + parts,
                                   "picture.1.scale=0.5", "picture.1.use=light"});
  return scene_of(scratch.write("corner.model", cornering_model), settings);
}

auto agents_within(const std::vector<std::vector<double>>& rows, double left, double right) {
  return std::ranges::count_if(
      rows, [&](const auto& row) { return row[1] >= left && row[1] < right && row[2] >= 5 && row[2] < 15; });
}

MYXO_ON_EACH_DEVICE(StartPictures);

TEST_P(StartPictures, AgentsStartOnItByItsStrengthWhateverTheirSetUpRuleDoes) {
  const ScratchFolder scratch;
  const auto rows = scratch.agents(*open_simulation(device(), on_two_tones(scratch, "bug")), "bug");
  EXPECT_EQ(agents_within(rows, 15, 25), 900);
  EXPECT_NEAR(agents_within(rows, 20, 25), 150, 40);
  for (const auto& row : rows) ASSERT_NEAR(row[4], row[1], 1e-4) << "the rule saw another place";
}

TEST_P(StartPictures, AgentsReturnToItByChanceAndAlikeOnEveryDevice) {
  const ScratchFolder scratch;
  const std::string still = scratch.write("still.model", "world 40 x 20\nbreed bug (count = 900) { }");
  Scene scene = on_two_tones(scratch, "bug", {"picture.1.return=0.25"});
  scene.name = still;
  const auto world = open_simulation(device(), scene);
  const auto before = scratch.agents(*world, "bug");
  world->step(1);
  const auto after = scratch.agents(*world, "bug");
  EXPECT_NEAR(
      std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus{}, std::not_equal_to{}),
      225, 50);
  world->step(30);
  const auto rows = scratch.agents(*world, "bug");
  EXPECT_EQ(agents_within(rows, 15, 25), 900);
  EXPECT_NEAR(agents_within(rows, 20, 25), 150, 40);

  const auto plain = open_simulation(cpu_device(), scene, Engine::plain);
  plain->step(31);
  EXPECT_EQ(plain->hash(), world->hash());
}

TEST(StartPicture, FillsFieldsAndLayersByTheirBrushAndMakesWalls) {
  const ScratchFolder scratch;
  const auto row_of = [&](const std::string& part) {
    const auto values =
        scratch.plane(*open_simulation(cpu_device(), on_two_tones(scratch, part, {"bug.count=0"})), part);
    const auto row = std::span(values).subspan(10 * pictured_world.width);
    return std::vector{row[14], row[15], row[24], row[25]};
  };
  EXPECT_THAT(row_of("scent"), testing::ElementsAre(0, 3, testing::DoubleNear(0.6, 0.02), 0));
  EXPECT_THAT(row_of("food"), testing::ElementsAre(0, 7, 1, 0));
  EXPECT_THAT(row_of("walls"), testing::ElementsAre(0, 1, 0, 0));
  const auto walled = open_simulation(cpu_device(), on_two_tones(scratch, "walls+bug"));
  EXPECT_EQ(agents_within(scratch.agents(*walled, "bug"), 20, 25), 900);
}

TEST(StartPicture, AgentsThatStartApartGetAPatchEachForAsManyAsFit) {
  const ScratchFolder scratch;
  const auto world = open_simulation(cpu_device(), on_two_tones(scratch, "bug", {"bug.apart=true"}));
  std::set<std::pair<double, double>> patches;
  const auto rows = scratch.agents(*world, "bug");
  for (const auto& row : rows) patches.emplace(row[1], row[2]);
  EXPECT_EQ(rows.size(), 50);
  EXPECT_EQ(patches.size(), 50);
  EXPECT_EQ(agents_within(rows, 15, 20), 50);
  EXPECT_THAT(world->warnings(), testing::Contains(HasSubstr("only as many start as fit")));
}

TEST(StartPicture, LoadsShareANumberAndReplaceWhatTheirPartStartedFrom) {
  const ScratchFolder scratch;
  scratch.write("corner.model", cornering_model);
  const std::string scene = scratch.write("scene.toml", R"(
    extends = "corner.model"
    load.food = "gone.npy"
    load.scent = "text:a//b"
    picture.1 = { source = "text:old", becomes = "bug", scale = 0.5 })");
  const auto world = open_simulation(cpu_device(), scene_of(scene, {}, {"Bug=text:new", "food=text:new"}));
  const Parameters& parameters = world->parameters();
  EXPECT_EQ(pictures_for(parameters, "scent").at(0).picture.words, "a//b");
  EXPECT_EQ(pictures_for(parameters, "bug").at(0).picture.words, "new");
  EXPECT_EQ(pictures_for(parameters, "bug"), pictures_for(parameters, "food"));
  EXPECT_FALSE(placed_picture(parameters, 3).picture.pixels);
}

TEST(StartPicture, MistakesAreNamed) {
  const auto refusal = [](const Settings& loads, const Settings& settings = {"world.size=20x20"}) {
    return error_from([&] { open_simulation(cpu_device(), scene_of("ants", settings, loads)); });
  };
  EXPECT_THAT(refusal({"fod=text:A"}), HasSubstr("Did you mean 'food'?"));
  EXPECT_THAT(refusal({"ant=text:A", "walls=text:A"}, {"world.size=20x20", "picture.1.use=dark"}),
              HasSubstr("cover no free patch"));
  EXPECT_THAT(refusal({"ant=text:A", "food=text:B", "nest=text:C", "home=text:D", "trail=text:E"}),
              HasSubstr("4 different"));
}

}  // namespace
}  // namespace myxo::test
