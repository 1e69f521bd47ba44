#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

class CurvesAndMatrices : public Window {};

constexpr glm::ivec3 repelling(237, 106, 98);

TEST_F(CurvesAndMatrices, AHandleAndACellAreDraggedAndUndoneAndACellIsTypedInto) {
  const Path model = write("hill.model", R"(
world 8 x 8
field heat
main liking
param int kinds = 2 in 1..8
param liking[8][8] = 0 in -1..1 (shown = kinds, colours = #0000ff)
param middle = 0.5 in 0..0.75
patches { step { heat = middle + liking[0][0] } }
curve empty(x in 0..1) = 0
curve hill(x in 0..1) in 0..1 = max(0, 1 - 8 * abs(x - middle)) { handle middle at (middle, 1) }
)");
  const DrivenWindow window(screen(), {model, "--paused"}, {700, 900});
  const auto now = [&] {
    window.point_away();
    return window.capture_when_idle();
  };
  // The second curve is amber. To the right of its heading's dot, nothing else is.
  const auto hill = [&] { return now().extent_of({240, 190, 100}, {{40, 0}, window.sidebar().high}); };
  const Box before = hill();
  const glm::ivec2 top(before.middle().x, before.low.y + 2);
  const auto peak = [&] {
    return now().extent_of({240, 190, 100}, {{40, top.y - 8}, {330, top.y + 8}}).middle().x;
  };
  const int first = peak();
  window.drag({first, top.y}, {first - 60, top.y + 20});
  EXPECT_NEAR(peak(), first - 60, 2);
  window.press("ctrl+z");
  EXPECT_EQ(peak(), first);
  window.drag({first, top.y}, {first + 120, top.y});
  EXPECT_NEAR(peak(), first + (before.size().x / 4.0), 2);

  const auto red = [&] { return now().extent_of(repelling, window.sidebar()); };
  ASSERT_TRUE(red().empty());
  // Blue dots line the top and the left of the grid.
  const glm::ivec2 cell = now().extent_of({0, 0, 255}, {{100, 0}, window.sidebar().high}).high - 4;
  window.drag(cell, cell + glm::ivec2(0, 150));
  const Box dragged = red();
  EXPECT_FALSE(dragged.empty());
  window.press("ctrl+z");
  EXPECT_TRUE(red().empty());
  window.click(cell);
  ASSERT_TRUE(window.becomes_idle());
  window.press("minus 1 Return");
  EXPECT_EQ(red().middle(), dragged.middle());
}

TEST_F(Window, ABlobIsClickedAndFollowedAcrossAnEdgeUntilThePictureIsPanned) {
  const Path model = write("glider.model", R"(
world 60 x 60
field cells
view (style = plain, colour_map = magma)
patches {
  setup { cells = int(distance(vector(50, 30)) < 5) }
  step { cells = cells[patch(here.x - 3, here.y)] }
}
)");
  const DrivenWindow window(screen(), {model, "--paused"});
  const auto blob_after = [&](const std::string& keys) {
    window.press(keys);
    window.point_away();
    return window.capture_when_idle().extent_of({254, 203, 143}, window.clear_world());
  };
  const glm::ivec2 middle = window.world().middle();
  window.click(blob_after("Escape").middle());
  const Box followed = blob_after("g");
  EXPECT_NEAR(followed.middle().x, middle.x, 3);
  const Box at_edge = blob_after("period period period");
  EXPECT_NEAR(at_edge.middle().x, middle.x, 3);
  EXPECT_NEAR(at_edge.size().x, followed.size().x, 3);
  EXPECT_NEAR(blob_after("period period period").middle().x, middle.x, 3);
  window.drag(middle, middle - glm::ivec2(100, 0));
  EXPECT_NEAR(blob_after("period").middle().x, middle.x - 100 + (0.3 * followed.size().x), 6);
}

}  // namespace
}  // namespace myxo::test::window
