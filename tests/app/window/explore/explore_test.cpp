// Tests of variations, comparisons, palettes and presets, with no window.

#include <gmock/gmock.h>

#include "app/window/explore/comparison.hpp"
#include "app/window/explore/palettes.hpp"
#include "app/window/explore/presets.hpp"
#include "app/window/explore/variations.hpp"
#include "app/window/widgets/slider_scale.hpp"
#include "sim/files/picture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;

class Explore : public testing::Test, protected ScratchFolder {
 protected:
  void play(int steps) {
    for (int step = 0; step < steps; ++step) session_.playback.step_once();
  }

  std::uint64_t held_hash() {
    while (session_.playback.is_seeking()) session_.playback.advance(0.01);
    while (comparison_.advance() && comparison_.is_catching_up()) {
    }
    EXPECT_EQ(comparison_.held().steps_done(), session_.scene.simulation().steps_done());
    return comparison_.held().hash();
  }

  std::uint64_t own_hash() { return session_.scene.simulation().hash(); }

  const ScopedVariable data_home_{"XDG_DATA_HOME", path("data").c_str()};
  Messages messages_;
  Session session_{cpu_device(), scene_of("physarum", {"world.size=48x32"}), messages_};
  Variations variations_{cpu_device(), session_, false};
  Comparison comparison_{cpu_device(), session_};
};

TEST_F(Explore, MutationsAreValidKeepToTheLocksAndStrayFurtherWithTheSpread) {
  std::mt19937 random(1);
  const Parameters& parameters = session_.scene.parameters();
  const SliderScale scale(parameters.at("turn_angle"));
  std::map<double, double> distance;
  for (const double spread : {0.05, 0.8}) {
    for (int trial = 0; trial < 60; ++trial) {
      Parameters mutant = parameters;
      const Mutations mutations = mutate(parameters, {"reach", "seed", all_colours}, spread, random);
      EXPECT_GE(mutations.size(), 2);
      for (const auto& [name, text] : mutations) {
        mutant.set_from_text(name, text);
        EXPECT_NE(mutant.at(name).value, parameters.at(name).value) << name;
        EXPECT_THAT(name, testing::Not(testing::AnyOf("reach", "seed", "trail.colour", "world.size")));
      }
      distance[spread] += std::abs(scale.fraction_of(mutant.number("turn_angle")) -
                                   scale.fraction_of(parameters.number("turn_angle")));
    }
  }
  EXPECT_GT(distance[0.8], 5 * distance[0.05]);

  const auto life = make_simulation(cpu_device(), scene_of("life"));
  std::set<std::string> rules;
  for (int trial = 0; trial < 20; ++trial)
    rules.insert(mutate(life->parameters(), {}, 0.3, random)["life.rule"]);
  EXPECT_GT(rules.size(), 5);
}

TEST_F(Explore, ASmallerWorldKeepsItsShapeAndItsDensity) {
  Parameters parameters = session_.scene.parameters();
  parameters.set("world.size", Size{4000, 2000});
  parameters.set("cell.count", std::int64_t{1'000'000});
  const Parameters small = with_smaller_world(parameters, 200 * 100);
  EXPECT_EQ(small.get<Size>("world.size"), (Size{200, 100}));
  EXPECT_EQ(small.number("cell.count"), 2500);
}

TEST_F(Explore, AnAdoptedVariationRunsAsItDidInTheGridAndIsOneEdit) {
  play(2);
  const std::uint64_t before = own_hash();
  variations_.set_open(true);
  ASSERT_EQ(variations_.variants().size(), 4);
  const Mutations child = variations_.variants()[2].mutations();
  variations_.breed(2);
  EXPECT_EQ(variations_.variants()[0].mutations(), child);
  variations_.go_back();
  EXPECT_THAT(variations_.variants()[0].mutations(), testing::IsEmpty());
  EXPECT_EQ(variations_.variants()[2].mutations(), child);

  for (int frame = 0; frame < 5; ++frame) variations_.advance();
  EXPECT_EQ(own_hash(), before);
  const std::uint64_t seen = variations_.variants()[2].simulation().hash();
  variations_.adopt(2);
  EXPECT_FALSE(variations_.is_open());
  play(5);
  EXPECT_EQ(own_hash(), seen);
  session_.history.undo();
  while (session_.playback.is_seeking()) session_.playback.advance(0.01);
  EXPECT_EQ(own_hash(), before);
}

TEST_F(Explore, AVariationThatMeetsAFaultStopsAlone) {
  session_.loader.open(scene_of(
      model("world.size = [8, 8]\nfields.scent = {}\nbreeds.mote.count = 1\nparams.parts.value = 1\n",
            "void mote_step(Mote* self, World* w) { forward(w, self, 4 / to_int(param(parts))); }")));
  variations_.set_open(true);
  variations_.variants()[1].start(session_.scene.parameters(), {{"parts", "0"}});
  variations_.advance();
  EXPECT_NE(variations_.variants()[1].problem(), "");
  EXPECT_EQ(variations_.variants()[0].simulation().steps_done(), 1);
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
}

TEST_F(Explore, TheHeldWorldGetsTheSeedAndTheStrokesButNoOtherChange) {
  const auto draw = [&] { session_.editor.draw({"walls", {2, 9}, {40, 20}, 3}, false); };
  play(3);
  comparison_.set_open(true);
  play(2);
  draw();
  play(2);
  const std::uint64_t at_four = own_hash();
  EXPECT_EQ(held_hash(), at_four);
  play(3);
  const std::uint64_t unchanged = own_hash();
  EXPECT_EQ(held_hash(), unchanged);

  session_.playback.seek(4);
  EXPECT_EQ(held_hash(), at_four);
  session_.editor.set("reach", "11");
  play(3);
  const std::uint64_t changed = own_hash();
  EXPECT_NE(changed, unchanged);
  EXPECT_EQ(held_hash(), unchanged);
  EXPECT_THAT(comparison_.differences(), ElementsAre("reach"));

  session_.history.undo();
  session_.history.undo();
  EXPECT_NE(held_hash(), at_four) << "The stroke is gone from both.";
  EXPECT_EQ(held_hash(), own_hash());
  session_.editor.set("seed", "9");
  play(2);
  EXPECT_EQ(held_hash(), own_hash());

  session_.editor.set("reach", "11");
  comparison_.swap_sides();
  EXPECT_EQ(comparison_.held().parameters().number("reach"), 11);
  EXPECT_EQ(session_.scene.parameters().number("reach"), 3);
}

TEST_F(Explore, APaletteChangesEveryColourAndNothingElse) {
  for (const Palette& palette : Palette::built_in()) {
    const RunEditor::Settings colours = palette.applied_to(session_.scene.parameters());
    ASSERT_TRUE(session_.editor.set_all(colours, "Palette")) << palette.name;
    EXPECT_EQ(session_.scene.parameters().get<Colour>("view.ground"), palette.ground);
    EXPECT_EQ(session_.scene.parameters().get<Colour>("trail.colour"), palette.bright.front());
    EXPECT_THAT(session_.scene.run().script().take.actions, testing::IsEmpty());
    session_.history.undo();
    for (const auto& [name, text] : default_colours(session_.scene.parameters()))
      EXPECT_EQ(to_text(session_.scene.parameters().at(name).value), text);
  }
}

TEST_F(Explore, APresetKeepsAnyNameAndOpensToTheSameRun) {
  session_.editor.set_all({{"reach", "11"}, {"seed", "5"}});
  play(3);
  const std::uint64_t hash = own_hash();
  const std::string name = "../Red \"veins\" %s {0} \u00e9";
  const std::vector<std::byte> frame(frame_bytes({3, 50}), std::byte{200});
  const Path first = save_preset(session_.scene.simulation(), name, {3, 50}, frame);
  const Path second = save_preset(session_.scene.simulation(), name, {3, 50}, frame);
  EXPECT_EQ(first, path("data/myxo/presets/red-veins-s-0/red-veins-s-0.toml"));
  write("data/myxo/presets/red-veins-s-0-2/red-veins-s-0-2.toml", "not TOML");

  const std::vector<GalleryEntry> entries = preset_entries();
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0].title, name);
  EXPECT_EQ(entries[0].group, "Slime mould");
  EXPECT_EQ(entries[1].group, "Unreadable");
  EXPECT_TRUE(entries[0].matches("VEINS slime") && !entries[0].matches("veins ants"));
  EXPECT_NEAR(read_picture(entries[0].thumbnail, 0).values.back(), 200 / 255.0, 0.01);
  EXPECT_TRUE(std::filesystem::exists(remove_preset(second) / second.filename()));
  EXPECT_EQ(preset_entries().size(), 1);

  session_.loader.open({entries[0].scene});
  play(3);
  EXPECT_EQ(own_hash(), hash);
}

TEST(Gallery, HasEverySceneOnceButThoseForBenchmarks) {
  std::vector<std::string> names = built_in_scene_names();
  for (const GalleryEntry& entry : built_in_entries())
    EXPECT_EQ(std::erase(names, entry.scene), 1) << entry.scene;
  EXPECT_THAT(names, ElementsAre("circles", "circles-3d", "physarum-bench"))
      << "List a new scene in assets/lists/gallery.toml.";
}

}  // namespace
}  // namespace myxo::test
