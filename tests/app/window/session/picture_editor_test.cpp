#include "app/window/session/picture_editor.hpp"

#include "app/window/session/session.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;

class EditingPictures : public testing::Test, protected ScratchFolder {
 protected:
  static constexpr Region whole_view{{-99, -99}, {99, 99}};

  std::uint64_t hash() { return session_.scene.simulation().hash(); }
  const Parameters& parameters() { return session_.scene.parameters(); }

  const ScopedVariable data_home_{"XDG_DATA_HOME", path("data").c_str()};
  Messages messages_;
  Session session_{cpu_device(), scene_of("physarum", {"world.size=80x40"}), messages_};
  PictureEditor pictures_{session_.scene, session_.editor};
};

TEST_F(EditingPictures, WordsFitWhatTheViewShowsAndRemovingThemBringsBackTheUsualStart) {
  const std::uint64_t usual = hash();
  ASSERT_EQ(pictures_.add("text:MYXO", {{50, -10}, {70, 50}}), 1);
  const CellBox box = placed_picture(parameters(), 1).box_in({80, 40});
  EXPECT_EQ(box.left, 52);
  EXPECT_EQ(box.size.width, 16);
  EXPECT_NE(hash(), usual);
  pictures_.remove(1);
  EXPECT_EQ(hash(), usual);
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
}

TEST_F(EditingPictures, ItBecomesTheLikeliestPartAtFirstAndWallsOnlyAlone) {
  pictures_.add("text:A", whole_view);
  pictures_.toggle_part(1, "food");
  EXPECT_THAT(parts_of_picture(parameters(), 1), ElementsAre("food", "cell"));
  pictures_.toggle_part(1, "walls");
  EXPECT_THAT(parts_of_picture(parameters(), 1), ElementsAre("walls"));
  session_.loader.open(scene_of("gray-scott", {"world.size=20x20"}));
  pictures_.add("text:A", whole_view);
  EXPECT_THAT(parts_of_picture(parameters(), 1), ElementsAre("catalyst"));
}

TEST_F(EditingPictures, WhatIsRefusedLeavesTheRunAsItWas) {
  pictures_.add("text:A", whole_view);
  session_.playback.step_once();
  const std::uint64_t before = hash();
  using namespace std::string_literals;
  const std::string huge =
      write("huge.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30\x08\0\0\0\0"s);
  for (const auto& [source, cause] : {std::pair{"text:🙂"s, "U+1F642"},
                                      {huge, "30000x30000"},
                                      {write("notes.jpg", "no picture"), "is not a picture"}}) {
    EXPECT_FALSE(pictures_.add(source, whole_view));
    EXPECT_THAT(messages_.all().back().text, testing::HasSubstr(cause));
    EXPECT_FALSE(pictures_.replace(1, source));
    EXPECT_THAT(pictures_.numbers(), ElementsAre(1));
    EXPECT_EQ(hash(), before);
  }
}

}  // namespace
}  // namespace myxo::test
