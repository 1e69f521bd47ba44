#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Window, AVolumeIsOrbitedFlownThroughCutAndPaintedOnTheCut) {
  const Path model = write("box.model", "world 24 x 24 x 24\nfield scent\nview (glow = 0, box = false)\n");
  const DrivenWindow window(screen(), {model, "--paused"});
  const Screenshot empty = window.capture_when_idle();
  const glm::ivec2 middle = window.world().middle();
  window.drag(middle, middle + glm::ivec2(60, 30));
  window.press("Up");
  window.press("y");
  window.becomes_idle();
  EXPECT_THAT(diagnostics_of(window),
              AllOf(HasSubstr("view.turn="), HasSubstr("view.tilt="), HasSubstr("view.z="),
                    HasSubstr("view.cut=z"), Not(HasSubstr("view.zoom="))));

  // The stroke shows where it was drawn, since it lies on the plane that the cursor's ray meets.
  window.press("2");
  const glm::ivec2 spot = middle + glm::ivec2(40, -50);
  window.drag(spot, spot);
  window.point_away();
  const Screenshot painted = window.capture_when_idle();
  EXPECT_GT(contrast(painted.at(spot), empty.at(spot)), 20);
  EXPECT_LT(contrast(painted.at(middle + glm::ivec2(-60, 60)), empty.at(middle + glm::ivec2(-60, 60))), 5);
}

}  // namespace
}  // namespace myxo::test::window
