#include <gmock/gmock.h>

#include "base/text.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

// These tests read a Life world as a user would, by copying it.
class LifeWindow : public Window {
 protected:
  static constexpr const char* cell_brush = "2";

  // The cells of this world are 14 pixels wide.
  static std::vector<std::string> empty_world() {
    return {"life", "--size", "40x40", "--set", "life.density=0", "--paused"};
  }

  void put_in_clipboard(const std::string& text) {
    owner_.emplace(
        std::vector<std::string>{"xclip", "-quiet", "-selection", "clipboard", write("clipboard", text)},
        screen().name());
    ASSERT_TRUE(eventually([&] { return clipboard() == text; }));
  }

  std::string copied_from(const DrivenWindow& window) {
    window.capture_when_idle();
    put_in_clipboard("nothing yet");
    window.press("ctrl+c");
    std::string text;
    eventually([&] { return (text = clipboard()).find('!') != std::string::npos; });
    return std::string(trim(text));
  }

 private:
  std::string clipboard() const {
    Child xclip({"xclip", "-out", "-selection", "clipboard"}, screen().name());
    xclip.finish();
    return xclip.output();
  }

  std::optional<Child> owner_;
};

TEST_F(LifeWindow, ATypedRuleRunsAMistypedOneLosesNothingAndBoundsRestart) {
  const std::string domino = write("domino.rle", "2o!");
  const glm::ivec2 field = control_for("life.rule=B2/S", {domino});
  const DrivenWindow window(screen(), {domino, "--paused"});
  window.type_into(field, "b2s");
  window.press("period");
  const std::string stepped = copied_from(window);
  EXPECT_THAT(stepped, EndsWith("rule = B2/S\n2o2$2o!"));

  window.press("Escape");
  window.type_into(field, "B9/S");
  EXPECT_TRUE(eventually([&] { return shows_alert(window); }));
  EXPECT_EQ(copied_from(window), stepped);

  window.type_into(field, "B2/S:T8,8");
  EXPECT_THAT(copied_from(window), testing::AllOf(HasSubstr("B2/S:T8,8"), EndsWith("\n2o!")));
  EXPECT_FALSE(shows_alert(window));
}

TEST_F(LifeWindow, APastedPatternIsAimedTurnedFlippedAndStamped) {
  const DrivenWindow window(screen(), empty_world());
  const Screenshot empty = window.capture_when_idle();
  const auto outline = [&] {
    return window.capture_when_idle().changes_from(empty, window.clear_world()).size();
  };
  put_in_clipboard("5o$o!");
  window.point_at(window.world().middle());
  window.press("ctrl+v");
  EXPECT_GT(outline().x, outline().y);
  window.press("t x");
  EXPECT_LT(outline().x, outline().y);
  window.click(window.world().middle());

  // After Escape, a click stamps nothing.
  window.press("Escape");
  window.click(window.world().middle() + 100);
  EXPECT_THAT(copied_from(window), EndsWith("\n2o$o$o$o$o!"));
}

TEST_F(LifeWindow, TheClipboardOpensAsAWorldUnlessItHoldsNoPattern) {
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  put_in_clipboard("Dear reader,");
  window.press("ctrl+v");
  EXPECT_TRUE(eventually([&] { return shows_alert(window); }));

  put_in_clipboard("x = 3, y = 1, rule = B36/S23\n3o!");
  window.press("ctrl+v");
  EXPECT_THAT(copied_from(window), EndsWith("B36/S23\n3o!"));

  put_in_clipboard("x = 2, y = 1, rule = B2/S\n2o!");
  window.press("ctrl+shift+v");
  EXPECT_THAT(copied_from(window), EndsWith("B2/S\n2o!"));
}

TEST_F(LifeWindow, FitFindsThePatternFromFarAwayAndLeavesAMargin) {
  const DrivenWindow window(screen(), {write("line.rle", "50o!"), "--paused", "--set", "view.style=plain",
                                       "--set", "view.x=1e6", "--set", "view.zoom=0.5"});
  const Screenshot elsewhere = window.capture_when_idle();
  window.press("f");
  const Box line = window.capture_when_idle().changes_from(elsewhere, window.clear_world());
  EXPECT_NEAR(line.size().x, 0.9 * window.world().size().x, 10);
  EXPECT_NEAR(line.middle().x, window.world().middle().x, 2);
  EXPECT_NEAR(line.middle().y, window.world().middle().y, 2);
}

TEST_F(LifeWindow, CloseUpTheBrushDrawsSingleCellsAndTheEraserTakesThem) {
  const DrivenWindow window(screen(), empty_world());
  // Just inside the corner of a cell.
  const glm::ivec2 start = window.world().middle() + 1;
  const glm::ivec2 cell(14, 0);
  window.press(cell_brush);
  window.drag(start, start + (4 * cell));
  EXPECT_THAT(copied_from(window), EndsWith("\n5o!"));
  window.press(eraser);
  window.click(start + cell);
  EXPECT_THAT(copied_from(window), EndsWith("\nob3o!"));
}

}  // namespace
}  // namespace myxo::test::window
