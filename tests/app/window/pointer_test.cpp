#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

void expect_near(glm::ivec2 found, glm::ivec2 expected, int tolerance) {
  EXPECT_NEAR(found.x, expected.x, tolerance);
  EXPECT_NEAR(found.y, expected.y, tolerance);
}

TEST_F(Window, AStrokeJoinsItsEndsAndTheErasersTakeItAway) {
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  const auto stroke = [&](const std::string& tool, glm::ivec2 from, glm::ivec2 to) {
    window.press(tool);
    window.drag(from, to);
    window.point_away();
    return window.capture_when_idle();
  };
  const Screenshot empty = window.capture_when_idle();
  const glm::ivec2 middle = window.world().middle();
  const glm::ivec2 from = middle - glm::ivec2(120, 60);
  const glm::ivec2 to = middle + glm::ivec2(120, 60);

  const Screenshot walled = stroke(wall_brush, from, to);
  const Box wall = walled.changes_from(empty, window.clear_world());
  expect_near(wall.low, from, 10);
  expect_near(wall.high, to, 10);
  EXPECT_GT(contrast(walled.at(middle), empty.at(middle)), 20);

  screen().act("keydown Shift_L");
  const Screenshot without_scent = stroke(scent_brush, from, to);
  const Screenshot without_wall = stroke(wall_brush, from, to);
  screen().act("keyup Shift_L");
  EXPECT_TRUE(without_scent.changes_from(walled, window.clear_world()).empty());
  EXPECT_TRUE(without_wall.changes_from(empty, window.clear_world()).empty());

  EXPECT_FALSE(stroke(scent_brush, from, to).changes_from(empty, window.clear_world()).empty());
  EXPECT_TRUE(stroke(eraser, from, to).changes_from(empty, window.clear_world()).empty());
}

TEST_F(Window, ZoomKeepsThePointUnderTheCursorAndPanAndFitMoveIt) {
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  const glm::ivec2 spot = window.world().middle() + glm::ivec2(-130, 70);
  window.press(scent_brush);
  window.drag(spot, spot);
  window.point_away();
  const glm::ivec3 scent = window.capture_when_idle().at(spot);
  const auto find_dot = [&] {
    window.point_away();
    return window.capture_when_idle().extent_of(scent, window.clear_world());
  };
  const Box dot = find_dot();
  ASSERT_LT(dot.size().x, 20);

  // Six notches magnify four times, so a dot 10 pixels from the cursor ends up 40 from it.
  const glm::ivec2 cursor = dot.middle() + glm::ivec2(10, 10);
  window.zoom_in(cursor, 6);
  const Box magnified = find_dot();
  expect_near(magnified.middle(), cursor - 40, 5);
  EXPECT_NEAR(magnified.size().x, 4 * dot.size().x, 8);

  const int right_button = 3;
  window.drag(cursor, cursor + glm::ivec2(100, -30), right_button);
  expect_near(find_dot().middle(), magnified.middle() + glm::ivec2(100, -30), 1);

  window.press("f");
  expect_near(find_dot().middle(), dot.middle(), 0);
}

TEST_F(Window, TheWorldFollowsTheWindowsSizeAndTabGivesItAll) {
  DrivenWindow window(screen(), still_scene({"--paused"}));
  const glm::ivec3 ground = window.capture_when_idle().at(window.world().middle());
  window.resize({1300, 500});
  const Box fitted =
      window.capture_when_idle().extent_of(ground, {window.world().low + glm::ivec2(0, 200), {1300, 201}});
  EXPECT_NEAR(fitted.size().x, window.world().size().y, 3);
  EXPECT_NEAR(fitted.middle().x, window.world().middle().x, 2);

  window.press("Tab");
  const Box alone = window.capture_when_idle().extent_of(ground, {{0, 200}, {1300, 201}});
  EXPECT_NEAR(alone.size().x, 500, 4);
  EXPECT_NEAR(alone.middle().x, 650, 2);
}

TEST_F(Window, ControlPlusEnlargesThePanelsAndControlMinusRestoresThem) {
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  const Screenshot before = window.capture_when_idle();
  const glm::ivec2 beside_sidebar(DrivenWindow::sidebar_width + 80, 4);
  ASSERT_NE(before.at(beside_sidebar), before.at({4, 4}));
  window.press("ctrl+equal");
  EXPECT_EQ(window.capture_when_idle().at(beside_sidebar), before.at({4, 4}));
  window.press("ctrl+minus");
  EXPECT_TRUE(window.capture_when_idle().changes_from(before, {{0, 0}, before.size}).empty());
}

}  // namespace
}  // namespace myxo::test::window
