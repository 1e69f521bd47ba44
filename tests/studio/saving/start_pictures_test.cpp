// Saved work holds the pixels of the words and pictures that it starts from.

#include "sim/files/picture.hpp"
#include "sim/files/png_chunks.hpp"
#include "sim/parameters/picture_parameters.hpp"
#include "studio/run.hpp"
#include "studio/saving/saved_scene.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

std::string write_cross(const ScratchFolder& scratch, const std::string& name) {
  write_grey_png(scratch.path(name), {{5, 3}, {0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 0}});
  return scratch.path(name);
}

TEST(SavedPictures, ReplayWithoutTheFontOrTheFile) {
  for (const char* name : {"physarum", "life"}) {
    const ScratchFolder scratch;
    const bool is_life = name == std::string("life");
    const std::string cross = write_cross(scratch, "cross.png");
    myxo::Run run(
        cpu_device(),
        is_life ? scene_of(name,
                           {"world.size=48x32", "picture.2.source=text:\"a\"\n{}", "picture.2.becomes=cells"},
                           {"cells=" + cross})
                : scene_of(name, {"world.size=48x32", "picture.1.return=0.1", "picture.2.x=0.4"},
                           {"cell=" + cross, "food=text:\"a\"\n{}"}));
    std::filesystem::remove(cross);
    const std::string shot = write_cross(scratch, "shot.png");
    EXPECT_TRUE(is_bare_picture(shot));
    embed_scene_in_png(run.simulation(), shot);
    EXPECT_FALSE(is_bare_picture(shot));
    run.step(2);
    for (const char* file : {"saved.toml", "saved.myxo"})
      EXPECT_THAT(save_run(run, scratch.path(file)), testing::IsEmpty());
    EXPECT_THAT(scratch.read("saved.toml"), testing::Not(testing::HasSubstr("text:")));
    run.step(3);

    for (const Scene& saved : {Scene{scratch.path("saved.toml")}, unpack({shot}, scratch.path("opened")),
                               unpack({scratch.path("saved.myxo")}, scratch.path("opened"))}) {
      myxo::Run again(cpu_device(), saved);
      again.step(5 - again.simulation().steps_done());
      EXPECT_EQ(again.simulation().hash(), run.simulation().hash()) << saved.name;
      again.reset();
      again.step(5);
      EXPECT_EQ(again.simulation().hash(), run.simulation().hash()) << saved.name;
      EXPECT_EQ(placed_picture(again.simulation().parameters(), 2).picture.words, "\"a\"\n{}");
    }
  }
}

TEST(SavedPictures, TheSavedPixelsCountAndNotTheWords) {
  const ScratchFolder scratch;
  Picture other_font = read_colour_picture(write_cross(scratch, "cross.png"));
  other_font.words = "A";
  const std::string file = scratch.write("a.png", encode_png(other_font));
  const auto hash_from = [](const std::string& source) {
    return open_simulation(cpu_device(), scene_of("life", {"world.size=20x20"}, {"cells=" + source}))->hash();
  };
  EXPECT_NE(hash_from(file), hash_from("text:A"));
}

TEST(SavedPictures, ARunWithoutAnySaysNothingOfThem) {
  const ScratchFolder scratch;
  myxo::Run run(cpu_device(), scene_of("life", {"world.size=20x20"}));
  save_run(run, scratch.path("saved.toml"));
  EXPECT_THAT(scratch.read("saved.toml"), testing::Not(testing::HasSubstr("picture")));
}

}  // namespace
}  // namespace myxo::test
