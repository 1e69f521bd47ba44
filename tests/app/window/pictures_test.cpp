#include <gmock/gmock.h>

#include "sim/files/picture.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

class WordsAndPictures : public Window {};

TEST_F(WordsAndPictures, AreTypedOrChosenAndThenMovedScaledAndRemoved) {
  constexpr glm::ivec2 size{900, 960};
  constexpr glm::ivec3 frame_colour{84, 214, 186};
  // The buttons beside a field are counted from the right.
  const auto button = [](glm::ivec2 field, int place) { return glm::ivec2(314 - (28 * place), field.y); };
  const Screenshot loaded =
      DrivenWindow(screen(), still_scene({"--paused", "--load", "scent=text:H%s"}), size).capture_when_idle();
  const Path picture = write("dot.png", "");
  write_grey_png(picture, {{3, 3}, {0, 0, 0, 0, 1, 0, 0, 0, 0}});
  const DrivenWindow window(screen(), still_scene({"--paused"}), size,
                            fake_zenity(fmt::format("echo '{}'", picture.string())));
  const Screenshot empty = window.capture_when_idle();
  const glm::ivec2 field(100, empty.changes_from(loaded, {{0, 0}, {326, size.y}}).low.y + 10);
  const auto frame = [&] { return window.capture_when_idle().extent_of(frame_colour, window.clear_world()); };

  window.type_into(field, "H%s");
  const Box first = frame();
  ASSERT_GT(first.size().x, 400);
  window.drag(first.middle(), first.middle() + glm::ivec2(0, 60));
  const Box moved = frame();
  EXPECT_NEAR(moved.middle().y, first.middle().y + 60, 4);
  window.drag(moved.high - 6, (moved.high - 6 + moved.middle()) / 2);
  const Box scaled = frame();
  EXPECT_NEAR(scaled.size().x, first.size().x / 2.0, 12);
  EXPECT_THAT(diagnostics_of(window), testing::AllOf(testing::HasSubstr("picture.1.source=text:H%s\n"),
                                                     testing::HasSubstr("picture.1.becomes=mote\n"),
                                                     testing::HasSubstr("picture.1.y=0.6"),
                                                     testing::ContainsRegex("picture.1.scale=0.(39|4)")));

  window.click(button(field, 0));
  EXPECT_TRUE(frame().empty());
  window.click(button(field, 0));
  EXPECT_TRUE(eventually([&] { return !frame().empty(); }));
  EXPECT_THAT(diagnostics_of(window), testing::HasSubstr("picture.1.source=" + picture.string()));
  window.press("Escape");
  EXPECT_TRUE(frame().empty());
}

}  // namespace
}  // namespace myxo::test::window
