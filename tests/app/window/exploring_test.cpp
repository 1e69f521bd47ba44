// Drives the variations, the comparison, the searches, presets and the presentation through the real window.

#include <gmock/gmock.h>

#include <regex>

#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Box card_in(const std::string& diagnostics, const std::string& name) {
  std::smatch found;
  if (!std::regex_search(diagnostics, found, std::regex(name + R"( at (\d+) (\d+) (\d+) (\d+))"))) return {};
  return {{std::stoi(found[1]), std::stoi(found[2])}, {std::stoi(found[3]), std::stoi(found[4])}};
}

TEST_F(Window, AVariationIsAdoptedUndoneRedoneSavedAsAPresetAndFoundAgain) {
  const DrivenWindow window(screen(), {"physarum", "--size=48x48", "--paused"});
  window.press("m");
  EXPECT_TRUE(window.keeps_moving());
  window.press("space");
  window.point_at(window.world().middle() + glm::ivec2(100, 100));
  // The border of the variation under the cursor has the same colour as its button, which is in its corner.
  const Box variation = window.capture_when_idle().extent_of({84, 214, 186}, window.world());
  window.click(variation.high - glm::ivec2(40, 20));
  const std::string adopted = diagnostics_of(window);
  EXPECT_THAT(adopted, AllOf(HasSubstr("Setting: trail.colour"), Not(HasSubstr("variations"))));
  window.press("ctrl+z");
  EXPECT_THAT(diagnostics_of(window), Not(HasSubstr("Setting: trail.colour")));

  window.press("ctrl+y ctrl+d");
  window.becomes_idle();
  screen().act("type Keeper");
  window.press("Return");
  const auto open_first_found = [&](const std::string& words) {
    window.click({130, 62});
    window.becomes_idle();
    screen().act("type " + words);
    window.press("Return");
    window.becomes_idle();
    return diagnostics_of(window);
  };
  EXPECT_THAT(open_first_found("acorn"), HasSubstr("Scene: life-acorn"));
  EXPECT_THAT(open_first_found("keep"), HasSubstr("Scene: keeper.toml, 48x48"));
  window.press("ctrl+z");
  window.becomes_idle();
  EXPECT_THAT(diagnostics_of(window), HasSubstr("Scene: life-acorn"));
}

TEST_F(Window, AComparisonDrawsOnBothSidesAndChangesOnlyTheRight) {
  const DrivenWindow window(screen(), still_scene({"--paused"}));
  window.press("c " + std::string(scent_brush));
  window.press("--repeat 8 bracketright");
  const glm::ivec2 left = window.world().middle() - glm::ivec2(140, 0);
  const glm::ivec2 right = left + glm::ivec2(281, 0);
  const glm::ivec3 bare = window.capture_when_idle().at(left);
  window.click(left);
  window.point_away();
  const Screenshot drawn = window.capture_when_idle();
  EXPECT_GT(contrast(drawn.at(left), bare), 100);
  EXPECT_LT(contrast(drawn.at(left), drawn.at(right)), 4);

  // The only row that the search finds is just under its field.
  window.press("ctrl+f");
  window.becomes_idle();
  screen().act("type scent.evap");
  const Box field = window.capture_when_idle().changes_from(drawn, {{0, 100}, {320, 400}});
  window.type_into({250, field.low.y + 45}, "1");
  window.press("period");
  window.point_away();
  const Screenshot faded = window.capture_when_idle();
  EXPECT_LT(contrast(faded.at(left), drawn.at(left)), 4);
  EXPECT_LT(contrast(faded.at(right), bare), 4);
}

TEST_F(Window, APresentationKeepsWhatIsPinnedWhereItIsPut) {
  const TemporaryFolder data;
  const std::string scene = write("noted.toml", "extends = 'still.toml'\nhow_it_works = 'Nothing moves.'\n");
  Box slider;
  {
    const DrivenWindow window(screen(), {scene, "--paused"}, {900, 700}, {}, data.path());
    window.press("F5");
    window.becomes_idle();
    const Box usual = card_in(diagnostics_of(window), "slider mote.density");
    ASSERT_FALSE(usual.empty());
    const glm::ivec2 travel(300, 200);
    window.drag(usual.low + 5, usual.low + 5 + travel);
    window.becomes_idle();
    window.drag(usual.high + travel - 6, usual.high + travel - 6 + glm::ivec2(100, 0));
    window.becomes_idle();
    window.type_into(usual.low + travel + glm::ivec2(300, 22), "0.5");
    const std::string moved = diagnostics_of(window);
    slider = card_in(moved, "slider mote.density");
    EXPECT_EQ(slider.low, usual.low + travel);
    EXPECT_EQ(slider.size(), usual.size() + glm::ivec2(100, 0));
    EXPECT_THAT(moved, HasSubstr("mote.density=0.5"));

    // The cursor is over a card, so the toolbar stays. Its menu opens above it.
    const Box toolbar = card_in(moved, "presentation");
    window.click(toolbar.low + glm::ivec2(40, 22));
    const Box pinned =
        window.capture_when_idle().extent_of({126, 230, 207}, {{toolbar.low.x, 0}, toolbar.low + 30});
    window.click({toolbar.low.x + 100, pinned.low.y + 30});
    window.press("Escape");
    window.becomes_idle();
  }
  const DrivenWindow window(screen(), {scene, "--paused", "--present"}, {900, 700}, {}, data.path());
  window.becomes_idle();
  const std::string again = diagnostics_of(window);
  EXPECT_EQ(card_in(again, "slider mote.density").high, slider.high);
  EXPECT_THAT(again, AllOf(HasSubstr("notes at"), HasSubstr("legend at"), Not(HasSubstr("panels"))));
  window.press("Tab");
  EXPECT_THAT(diagnostics_of(window), AllOf(HasSubstr("panels"), Not(HasSubstr("presentation"))));
}

}  // namespace
}  // namespace myxo::test::window
