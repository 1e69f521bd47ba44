#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

TEST_F(Window, AMembraneIsClickedFollowedThroughAStepAndBackAndRunToTheHalt) {
  const Path system = write("egg.pli", R"(@model<membrane_division>
def main() {
  @mu = [ []'cell ]'skin;
  @ms(cell) = a;
  [a]'cell --> +[b] +[b];
  +[b]'cell --> -[] c;
})");
  const DrivenWindow window(screen(),
                            {system, "--paused", "--set", "view.style=plain", "--set", "view.plus=#ff0000",
                             "--set", "view.minus=#00ff00"},
                            {1140, 700});
  const Box dish{{DrivenWindow::sidebar_width, 150}, {840, 520}};
  const Box panel{{840, 0}, window.world().high};
  const auto shows = [&](const Screenshot& screenshot, glm::ivec3 colour) {
    return !screenshot.extent_of(colour, dish).empty();
  };
  const glm::ivec3 mark(255);
  const Screenshot start = window.capture_when_idle();
  EXPECT_FALSE(shows(start, mark));

  window.click(dish.middle());
  const Screenshot chosen = window.capture_when_idle();
  EXPECT_TRUE(shows(chosen, mark));
  EXPECT_FALSE(chosen.changes_from(start, panel).empty());

  window.press("period");
  const Screenshot divided = window.capture_when_idle();
  EXPECT_TRUE(shows(divided, {255, 0, 0}));
  EXPECT_TRUE(shows(divided, mark));

  window.press("comma");
  EXPECT_TRUE(window.capture_when_idle().changes_from(chosen, window.world()).empty());

  window.press("h");
  EXPECT_TRUE(eventually([&] { return shows(window.capture(), {0, 255, 0}); }));
}

}  // namespace
}  // namespace myxo::test::window
