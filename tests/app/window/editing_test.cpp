#include <set>

#include "app/live/recoverable_runs.hpp"
#include "base/text.hpp"
#include "tests/app/window/fixture.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test::window {
namespace {

const glm::ivec3 red(255, 92, 92);
const glm::ivec3 green(84, 214, 186);
const glm::ivec3 amber(240, 190, 100);
constexpr double seconds_to_compile = 120;

// The rules light a band of the world, which stays lit. So the picture shows which rules have run.
constexpr std::string_view bands = R"(
rules = "bands.cl"
[world]
size = [30, 30]
[fields.glow]
evaporation = 0
diffusion = 0
[view]
style = "plain"
fit = "fill"
)";

std::string rules_that(std::string_view act) {
  return fmt::format("void patch_step(Patch self, World* w) {{\n  {}\n}}\n", act);
}

std::string lighting(int band) {
  return fmt::format("if (self.y / 6 == {}) set_field(w, glow, 1);", band);
}

class LiveEditing : public Window {
 protected:
  LiveEditing() { write("bands.cl", rules_that(lighting(1))); }

  // Waits until exactly these of the three middle bands are lit.
  static bool eventually_shows(const DrivenWindow& window, const std::set<int>& lit) {
    return eventually(
        [&] {
          const Screenshot picture = window.capture();
          std::set<int> seen;
          for (const int band : {1, 2, 3}) {
            const glm::ivec2 place(window.world().low.x + 20, window.world().high.y * ((2 * band) + 1) / 10);
            if (picture.at(place).g > 150) seen.insert(band);
          }
          return seen == lit;
        },
        seconds_to_compile);
  }

  const Path scene_ = write("bands.toml", bands);
};

TEST_F(LiveEditing, ARuleIsEditedBrokenAndMendedWhileTheWorldRunsOn) {
  const DrivenWindow window(screen(), {scene_}, {1100, 700});
  ASSERT_TRUE(eventually_shows(window, {1}));
  const Box panel{{665, 0}, window.world().high};
  const Box text{{665, 50}, {1100, 400}};
  const auto marks = [&](const Box& box) { return window.capture().extent_of(red, box); };
  const auto apply = [&](const std::string& line) {
    window.press("ctrl+Home Down Home shift+End");
    // Spaces would split xdotool's arguments.
    screen().act("type " + replace_all(line, " ", ""));
    window.press("ctrl+s");
    const std::string expected = replace_all(rules_that("@"), "  @", replace_all(line, " ", ""));
    EXPECT_TRUE(eventually([&] { return read_text(scene_.parent_path() / "bands.cl", 1000) == expected; }));
  };
  window.press("ctrl+e");
  ASSERT_TRUE(eventually([&] { return !window.capture().extent_of({126, 230, 207}, text).empty(); }));

  apply(lighting(2));
  EXPECT_TRUE(eventually_shows(window, {1, 2}));

  apply("glitter(w);");
  ASSERT_TRUE(eventually([&] { return !marks(text).empty(); }, seconds_to_compile));
  const int line_height = marks(text).size().y;
  EXPECT_EQ((marks(text).low.y - text.low.y) / line_height, 1) << "The second line is the one to be marked.";
  EXPECT_TRUE(counts_steps(window));

  apply("while (true) set_field(w, glow, random(w));");
  ASSERT_TRUE(eventually([&] { return marks(text).empty() && !marks(panel).empty(); }, seconds_to_compile));
  EXPECT_TRUE(counts_steps(window));

  apply(lighting(3));
  EXPECT_TRUE(eventually_shows(window, {1, 2, 3}));
  EXPECT_TRUE(marks(panel).empty());
}

TEST_F(LiveEditing, APausedWindowFollowsAnotherEditorAndItsRulesHaltArePressedAndAreSavedAs) {
  const Path copy = scene_.parent_path() / "my copy";
  const DrivenWindow window(screen(), {scene_, "--paused"}, {900, 700},
                            fake_zenity(fmt::format("echo '{}'", copy.string())));
  const Screenshot without_button = window.capture_when_idle();
  write("bands.cl", rules_that("int few[2]; few[2000000000 + self.x] = 1;"));
  ASSERT_TRUE(eventually([&] { return shows_alert(window); }, seconds_to_compile));

  const std::string rules = rules_that(lighting(3)) + "void world_step(World* w) { halt(w); }\n" +
                            replace_all(rules_that(lighting(2)), "patch_step", "button_light");
  write("bands.cl", rules);
  ASSERT_TRUE(eventually([&] { return shows_tick(window); }, seconds_to_compile));
  EXPECT_FALSE(shows_alert(window));
  const Box section = window.capture().changes_from(without_button, window.sidebar());
  ASSERT_TRUE(eventually([&] { return !shows_tick(window); }));

  window.press("space");
  EXPECT_TRUE(eventually([&] { return shows_note(window); }));
  EXPECT_TRUE(eventually_shows(window, {3}));
  EXPECT_TRUE(window.becomes_idle());

  window.click({60, section.low.y + 40});
  EXPECT_TRUE(eventually_shows(window, {2, 3}));

  window.press("ctrl+e");
  ASSERT_TRUE(window.becomes_idle());
  window.press("ctrl+shift+s");
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(copy.string() + ".toml"); }));
  ASSERT_TRUE(window.becomes_idle());
  EXPECT_EQ(read_text(copy.string() + ".cl", 1000), rules);
  EXPECT_NE(read_text(copy.string() + ".toml", 1000).find("my copy.cl"), std::string::npos);
}

TEST_F(LiveEditing, UnsavedTextOutlivesEscapeAndTheWindow) {
  DrivenWindow window(screen(), {scene_, "--paused"});
  window.press("ctrl+e");
  ASSERT_TRUE(window.becomes_idle());
  screen().act("type //kept");
  window.press("Escape ctrl+q");
  ASSERT_EQ(window.program().finish(), 0);
  const Path spare = window.data_folder() / "myxo/unsaved/bands/bands.cl";
  EXPECT_NE(window.program().errors().find(spare), std::string::npos);
  EXPECT_EQ(read_text(spare, 1000), "//kept" + rules_that(lighting(1)));
  EXPECT_EQ(read_text(scene_.parent_path() / "bands.cl", 1000), rules_that(lighting(1)));
}

TEST_F(LiveEditing, ARestoredRunOffersUnsavedTextSavesItToTheUsersFileAndMarksAFaultInIt) {
  const TemporaryFolder data;
  const Path rules = scene_.parent_path() / "bands.cl";
  const Path folder = fake_zenity("echo saved");
  // Spaces would split xdotool's arguments, so a comment separates the words.
  const std::string typed = "void/**/world_step(World*w){if(9/(int)(step_count(w)-20)==99)halt(w);}";
  {
    DrivenWindow window(screen(), {scene_, "--paused"}, {1100, 700}, {}, data.path());
    window.press("period k ctrl+e");
    ASSERT_TRUE(window.becomes_idle());
    screen().act("type " + typed);
    window.press("ctrl+q");
    ASSERT_EQ(window.program().finish(), 0);
  }
  const DrivenWindow window(screen(), {scene_, "--paused"}, {1100, 700}, folder, data.path());
  const auto eventually_reports = [&](const std::string& words) {
    return eventually([&] { return diagnostics_of(window).find(words) != std::string::npos; },
                      seconds_to_compile);
  };
  const auto click_restore = [&](const Box& box) {
    ASSERT_TRUE(eventually([&] { return !window.capture().extent_of(green, box).empty(); }));
    window.click(window.capture_when_idle().extent_of(green, box).middle());
    window.point_away();
  };
  EXPECT_TRUE(eventually_reports("You left unsaved changes to bands.cl"));
  click_restore({{700, 400}, {1100, 665}});
  ASSERT_TRUE(eventually_shows(window, {1}));
  window.press("ctrl+e");
  click_restore({{700, 560}, {800, 630}});
  window.press("ctrl+s");
  ASSERT_TRUE(eventually([&] { return read_text(rules, 1000) == typed + rules_that(lighting(1)); }));
  window.press("Escape");
  ASSERT_TRUE(eventually_reports("edited rules"));

  window.press("space");
  const Box first_line{{665, 45}, {1100, 70}};
  EXPECT_TRUE(eventually([&] { return !window.capture().extent_of(red, first_line).empty(); }));
  window.press("ctrl+e");
  ASSERT_TRUE(window.becomes_idle());
  window.press("ctrl+s");
  EXPECT_TRUE(eventually_reports("What you drew is not in the saved scene"));
}

TEST_F(LiveEditing, ARunWhoseFilesHaveChangedIsRestoredAsACopyAndEditsOfThatAreUnsavedWork) {
  const TemporaryFolder data;
  {
    DrivenWindow window(screen(), {scene_, "--paused"}, {1100, 700}, {}, data.path());
    window.press("period k");
    ASSERT_TRUE(window.becomes_idle());
    window.press("ctrl+q");
    ASSERT_EQ(window.program().finish(), 0);
  }
  write("bands.toml", std::string(bands) + "# Changed.\n");
  DrivenWindow window(screen(), {scene_, "--paused"}, {1100, 700}, {}, data.path());
  window.click(window.capture_when_idle().extent_of(green, {{700, 400}, {1100, 665}}).middle());
  window.point_away();
  ASSERT_TRUE(eventually_shows(window, {1}));
  window.press("ctrl+e");
  EXPECT_FALSE(window.capture_when_idle().extent_of(amber, {{665, 500}, {700, 674}}).empty());
  window.press("Return ctrl+s Escape");
  ASSERT_TRUE(eventually([&] { return diagnostics_of(window).find("edited rules") != std::string::npos; },
                         seconds_to_compile));
  window.press("ctrl+q");
  ASSERT_EQ(window.program().finish(), 0);
  EXPECT_EQ(read_text(scene_.parent_path() / "bands.cl", 1000), rules_that(lighting(1)));
  const ScopedVariable data_home("XDG_DATA_HOME", data.path().c_str());
  EXPECT_EQ(recoverable_runs().at(0).info.contents(), "timeline and edited rules");
  EXPECT_EQ(recoverable_runs().at(0).info.step, 1);
}

TEST_F(LiveEditing, RulesFromADialogRunOnlyOnceTheyAreTrusted) {
  const DrivenWindow window(screen(), still_scene(), {900, 700},
                            fake_zenity(fmt::format("echo '{}'", scene_.string())));
  const auto answer = [&] { return window.capture().extent_of(green, {{500, 400}, window.world().high}); };
  window.press("ctrl+o");
  ASSERT_TRUE(eventually([&] { return !answer().empty(); }));
  window.press("Escape");
  ASSERT_TRUE(eventually([&] { return answer().empty(); }));
  EXPECT_TRUE(eventually_shows(window, {}));

  window.press("ctrl+o");
  ASSERT_TRUE(eventually([&] { return !answer().empty(); }));
  window.click(answer().middle());
  EXPECT_TRUE(eventually_shows(window, {1}));

  // Only a scene that is opened afresh comes back without what a step has lit.
  window.press("space ctrl+o");
  EXPECT_TRUE(eventually([&] { return answer().empty() && window.capture().at({360, 200}).g < 150; },
                         seconds_to_compile));
}

}  // namespace
}  // namespace myxo::test::window
