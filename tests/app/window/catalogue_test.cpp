#include <gmock/gmock.h>

#include "tests/app/window/fixture.hpp"
#include "tests/support/creatures.hpp"

namespace myxo::test::window {
namespace {

using CatalogueWindow = Window;

TEST_F(CatalogueWindow, ACreatureIsFoundInTheBrowserStampedAdoptedCopiedAndUndone) {
  using testing::HasSubstr;
  const DrivenWindow window(screen(), {write("shapes.json", small_catalogue), "--size", "40x40", "--paused",
                                       "--set", "view.glow=0"});
  const auto copied = [&] {
    window.capture_when_idle();
    screen().clear_clipboard();
    window.press("ctrl+c");
    std::string text;
    eventually([&] { return (text = screen().clipboard()).ends_with('}'); });
    return text;
  };
  // The browser opens by itself, ready for a search.
  window.capture_when_idle();
  window.press("b l i n k Return");
  window.point_away();
  const Screenshot without_preview = window.capture_when_idle();
  const glm::ivec2 place = window.world().middle() + glm::ivec2(0, 90);
  window.point_at(place);
  window.press("t");
  const glm::ivec2 preview =
      window.capture_when_idle().changes_from(without_preview, {place - 40, place + 40}).size();
  EXPECT_GT(preview.y, preview.x);
  window.click(place);
  EXPECT_THAT(copied(),
              testing::AllOf(HasSubstr(R"("R":4)"), testing::ContainsRegex(R"(6yO\$yO.*yO\$.*yO\$.*yO!)")));

  // Below the run's own controls, the only wide patch of the accent colour is the button that adopts the
  // parameters.
  const Screenshot shown = window.capture_when_idle();
  const Box button = shown.extent_of({84, 214, 186}, {{40, 300}, {60, 400}});
  ASSERT_FALSE(button.empty());
  window.click(button.middle());
  EXPECT_THAT(copied(), HasSubstr(R"json("name":"Blinker (period 2)","cname":"","params":{"R":2,"T":1)json"));

  window.press("ctrl+z ctrl+z");
  EXPECT_THAT(copied(), testing::AllOf(HasSubstr("Long hook"), HasSubstr(R"("6yO$yO!")")));
  EXPECT_FALSE(shows_alert(window));
}

}  // namespace
}  // namespace myxo::test::window
