// Editing with no window: the check of unsaved text, and P systems as rules.

#include <gmock/gmock.h>

#include "app/live/live_scene.hpp"
#include "app/window/session/session.hpp"
#include "base/text.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/reopening.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

class EditedScene : public testing::Test, protected ScratchFolder {
 protected:
  void open(const Scene& scene) { live_.emplace(cpu_device(), scene, SceneWatcher(scene)); }

  // Changes the last file, and returns what the check of the unsaved text then says.
  std::string problem_after(std::string_view from, std::string_view to) {
    std::string& text = live_->files().all().back().text;
    text = replace_all(text, from, to);
    EXPECT_TRUE(eventually([&] {
      live_->check_unsaved();
      return !live_->is_checking();
    }));
    return live_->unsaved_problem() ? live_->unsaved_problem()->what() : "";
  }

  const ScopedVariable data_home_{"XDG_DATA_HOME", path("data").c_str()};
  std::optional<LiveScene> live_;
};

TEST_F(EditedScene, UnsavedRulesAreCheckedAndNamedAsTheyAreWritten) {
  open({write("a.model", "breed bug {\n  step go { forward(1) }\n}\n")});
  EXPECT_THAT(problem_after("forward(1)", "return 1"),
              HasSubstr("a.model:2:20: bug's `step go` cannot return"));
  EXPECT_EQ(problem_after("return 1", "forward(2)"), "");
}

TEST_F(EditedScene, ABuiltInSystemIsCheckedCopiedAndRunAgainWithWhatWasSet) {
  const Scene scene = scene_of("membranes-queens", {"n=4"});
  auto world = open_simulation(cpu_device(), scene);
  open(scene);
  ASSERT_TRUE(live_->has_rules());
  EXPECT_THAT(problem_after("call ending", "call endin"),
              testing::ContainsRegex("queens.pli:[0-9]+:3: there is no module"));
  EXPECT_EQ(problem_after("call endin()", "call ending() "), "");

  live_->apply();
  live_->poll([&] { return world->parameters(); },
              [&](const Scene& saved) { world = reopen_simulation(cpu_device(), saved, *world); });
  EXPECT_FALSE(live_->is_on_trial() || live_->problem());
  EXPECT_THAT(read("data/myxo/models/membranes-queens/membranes-queens.pli"), HasSubstr("call ending() ;"));
  EXPECT_EQ(world->source().scene.name, live_->scene().name);
  world->step(100);
  EXPECT_EQ(measure(*world, "solutions"), 2);
}

TEST_F(EditedScene, ASystemThatPlayedToItsHaltPlaysAgainAfterAnEdit) {
  Messages messages;
  Session session(cpu_device(), scene_of("membranes-queens", {"n=4"}), messages);
  session.loader.reload({"membranes-queens"});
  EXPECT_FALSE(session.playback.is_playing());
  for (session.playback.run_to_halt(); session.playback.is_playing();) session.playback.advance(0.01);
  session.loader.reload({"membranes-queens"});
  EXPECT_EQ(session.scene.simulation().steps_done(), 0);
  EXPECT_TRUE(session.playback.is_playing());
}

TEST_F(EditedScene, ASystemThatWasOpenedByItselfIsSavedAsACopyWithAScene) {
  const std::string text = "@model<membrane_division>\ndef main() { @mu = []'skin; }\n";
  open({write("a.pli", text)});
  EXPECT_THAT(problem_after("'skin;", "'dish"), HasSubstr("a.pli:2:"));
  EXPECT_EQ(problem_after("'dish", "'dish;"), "");
  live_->save_as(path("b"));
  EXPECT_EQ(read("a.pli"), text);
  EXPECT_THAT(read("b.pli"), HasSubstr("'dish;"));
  EXPECT_EQ(live_->scene().name, path("b.toml"));
  EXPECT_NO_THROW(check_scene(live_->scene()));
}

}  // namespace
}  // namespace myxo::test
