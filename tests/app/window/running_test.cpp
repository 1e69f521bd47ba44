#include <gmock/gmock.h>

#include <thread>

#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::HasSubstr;

TEST(WindowWithoutDisplay, SaysSoAndNamesTheCommandsThatNeedNone) {
  Child program({"myxo", "diffusion", "--size", "32x32"}, "");
  EXPECT_EQ(program.finish(), 1);
  EXPECT_THAT(program.errors(),
              testing::AllOf(HasSubstr("no display"), HasSubstr("myxo run"), HasSubstr("myxo record")));
}

TEST(WindowWithoutDisplay, ABadSceneIsRefusedBeforeTheDisplayIsSought) {
  Child program({"myxo", "diffusion", "--set", "world.edges=round"}, "");
  EXPECT_EQ(program.finish(), 2);
  EXPECT_THAT(program.errors(), HasSubstr("world.edges"));
}

TEST_F(Window, PlainMyxoOpensMovingAndQuitsLeavingNoFiles) {
  DrivenWindow window(screen(), {});
  EXPECT_TRUE(window.keeps_moving());
  window.press("ctrl+q");
  EXPECT_EQ(window.program().finish(), 0) << window.program().errors();
  EXPECT_THAT(window.files(), testing::IsEmpty());
}

TEST_F(Window, SpaceFreezesItAndThenItUsesNoProcessorTime) {
  DrivenWindow window(screen(), moving_scene());
  ASSERT_TRUE(window.keeps_moving());
  window.press("space");
  const Screenshot frozen = window.capture_when_idle();
  const double used = window.program().cpu_seconds();
  std::this_thread::sleep_for(std::chrono::seconds(1));
  EXPECT_LT(window.program().cpu_seconds() - used, 0.015);
  EXPECT_TRUE(window.capture().changes_from(frozen, window.world()).empty());

  window.press("period");
  EXPECT_FALSE(window.capture_when_idle().changes_from(frozen, window.clear_world()).empty());
  window.press("space");
  EXPECT_TRUE(window.keeps_moving());
}

TEST_F(Window, DraggingTheEvaporationSliderMakesScentFade) {
  const glm::ivec2 slider = control_for("scent.evaporation=0.5");
  const DrivenWindow window(screen(), still_scene());
  const glm::ivec2 spot = window.world().middle();
  const glm::ivec3 ground = window.capture().at(spot);
  const auto shows_scent = [&] { return contrast(window.capture().at(spot), ground) > 20; };
  window.press(scent_brush);
  window.drag(spot - glm::ivec2(80, 0), spot + glm::ivec2(80, 0));
  ASSERT_TRUE(eventually(shows_scent));
  for (int step = 0; step < 10; ++step) ASSERT_TRUE(counts_steps(window));
  ASSERT_TRUE(shows_scent());

  window.drag(slider, slider + glm::ivec2(140, 0));
  EXPECT_TRUE(eventually([&] { return !shows_scent(); }));
}

TEST_F(Window, ARefusedChangeGetsAMessageAndLeavesTheSceneRunning) {
  const glm::ivec2 size_field = control_for("world.size=210x210");
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  window.press(wall_brush);
  window.drag(window.world().middle(), window.world().middle() + 60);
  window.point_away();
  const Screenshot before = window.capture_when_idle();
  ASSERT_FALSE(shows_alert(window));

  window.press("space");
  window.type_into(size_field, "65536x65536");
  window.point_away();
  ASSERT_TRUE(eventually([&] { return shows_alert(window); }));
  EXPECT_TRUE(counts_steps(window));

  window.press("Escape space");
  const Screenshot after = window.capture_when_idle();
  EXPECT_FALSE(shows_alert(window));
  EXPECT_TRUE(after.changes_from(before, window.controls()).empty());
  EXPECT_TRUE(after.changes_from(before, window.clear_world()).empty());

  // A size that fits is taken, and the wall goes with the old world.
  window.type_into(size_field, "100x100");
  EXPECT_FALSE(window.capture_when_idle().changes_from(before, window.clear_world()).empty());
  EXPECT_FALSE(shows_alert(window));
}

TEST_F(Window, AClickOpensASliderForTyping) {
  const glm::ivec2 slider = control_for("scent.diffusion=0.25");
  const Screenshot expected =
      DrivenWindow(screen(), still_scene({"--paused", "--set", "scent.diffusion=0.25"})).capture_when_idle();
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  window.type_into(slider, "0.25");
  window.point_away();
  EXPECT_TRUE(window.capture_when_idle().changes_from(expected, window.controls()).empty());
}

TEST_F(Window, ShortcutsDoNotFireWhileTyping) {
  const glm::ivec2 seed_field = control_for("seed=2");
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  window.type_into(seed_field, "ss");
  // The field takes the letters and refuses them, and no screenshot is saved.
  ASSERT_TRUE(eventually([&] { return shows_alert(window); }));
  EXPECT_THAT(window.files(), testing::IsEmpty());
}

TEST_F(Window, InteropAndCopyingShowTheSamePixels) {
  const auto capture_after_steps = [&](const DrivenWindow& window) {
    for (int step = 0; step < 3; ++step) {
      window.press("period");
      EXPECT_TRUE(window.becomes_idle());
    }
    return window.capture();
  };
  Screenshot shared;
  bool can_share = false;
  {
    const DrivenWindow window(screen(), moving_scene({"--paused"}));
    shared = capture_after_steps(window);
    can_share = diagnostics_of(window).find("OpenGL interop") != std::string::npos;
  }
  const DrivenWindow window(screen(), moving_scene({"--paused", "--no-interop"}));
  const Screenshot copied = capture_after_steps(window);
  EXPECT_GT(copied.brightness(window.world()), 1);
  EXPECT_TRUE(copied.changes_from(shared, window.world()).empty());
  if (!can_share) {
    GTEST_SKIP() << "This device cannot share memory with this display, so both windows copied.";
  }
}

}  // namespace
}  // namespace myxo::test::window
