#include <gmock/gmock.h>

#include <random>

#include "app/window/session/session.hpp"
#include "studio/saving/saved_scene.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class History : public testing::Test, protected ScratchFolder {
 protected:
  // The seeks are finished, and the scenes that an undo asks for are opened.
  void settle() {
    if (session_.loader.requested()) session_.loader.open(session_.loader.take_request());
    while (session_.playback.is_seeking()) session_.playback.advance(0.01);
  }

  void undo() {
    session_.history.undo();
    settle();
  }

  void redo() {
    session_.history.redo();
    settle();
  }

  void draw(double y) {
    session_.editor.draw({session_.scene.simulation().brushes().front(), {2, y}, {12, y}, 2}, false);
    session_.editor.draw({session_.scene.simulation().brushes().front(), {12, y}, {20, 9}, 2}, true);
  }

  std::string value(const std::string& name) { return to_text(session_.scene.parameters().at(name).value); }

  // The scene, its values and its world at a step beyond any edit.
  std::string outcome() {
    const double position = session_.playback.position();
    session_.playback.seek(80);
    settle();
    std::string text = fmt::format("{} {:x}", session_.scene.name(), session_.scene.simulation().hash());
    for (const Parameter& parameter : session_.scene.parameters().all())
      text += fmt::format(" {}={}", parameter.name, to_text(parameter.value));
    session_.playback.seek(position);
    settle();
    return text;
  }

  const ScopedVariable data_home_{"XDG_DATA_HOME", path("data").c_str()};
  Messages messages_;
  Session session_{cpu_device(), scene_of("diffusion", {"world.size=24x24"}), messages_};
};

TEST_F(History, AnyEditsAreUndoneAndRedoneInOrderToTheSameWorlds) {
  std::mt19937 random(1);
  const auto share = [&] { return fmt::format("0.{}1", random() % 1000); };
  const std::vector<std::function<void()>> edits{
      [&] { draw(static_cast<double>(random() % 24)); },
      [&] { session_.editor.set("heat.evaporation", share()); },
      [&] { session_.editor.set_all({{"heat.diffusion", share()}, {"view.relief", share()}}); },
      [&] { session_.keyframes.add("heat.diffusion", share()); },
      [&] { session_.keyframes.add("view.exposure", share()); },
      [&] { session_.editor.set("seed", std::to_string(random())); },
      [&] { session_.editor.reset(); },
      [&] {
        session_.loader.open(scene_of("diffusion", {fmt::format("world.size=24x{}", 16 + (random() % 9))}));
      }};
  std::vector<std::string> outcomes{outcome()};
  for (std::size_t count = 0; count < 24; ++count) {
    // Half the edits come at the end of the take, and the others after a rewind.
    if (count % 2 == 0) session_.editor.set_all({}, "Reset", RunEditor::Restart::always);
    if (count % 2 == 0) outcomes.push_back(outcome());
    session_.playback.seek(static_cast<double>(random() % 40));
    settle();
    edits[(count + (count / edits.size())) % edits.size()]();
    settle();
    outcomes.push_back(outcome());
  }
  for (std::size_t done = outcomes.size() - 1; done > 0; --done) {
    undo();
    ASSERT_EQ(outcome(), outcomes[done - 1]) << done;
  }
  EXPECT_EQ(session_.history.undo_label(), "");
  for (std::size_t done = 1; done < outcomes.size(); ++done) {
    redo();
    ASSERT_EQ(outcome(), outcomes[done]) << done;
  }
  EXPECT_EQ(session_.history.redo_label(), "");
}

TEST_F(History, AnUndoneChangeLeavesTheTakeAndTheRunGoesOnFromTheSameStep) {
  const auto play = [&](bool with_edits) {
    session_.loader.open(scene_of("diffusion", {"world.size=24x24"}));
    for (int step = 0; step < 6; ++step) {
      if (with_edits && step == 1) draw(5);
      if (with_edits && step == 2) session_.editor.set("heat.evaporation", "0.5");
      if (with_edits && step == 3) session_.editor.set("view.glow", "0.9");
      session_.playback.step_once();
    }
  };
  const auto state = [&] {
    return std::pair(session_.scene.simulation().hash(), session_.scene.run().script_toml());
  };
  play(false);
  const auto without = state();
  play(true);
  const auto with = state();
  for (const char* label : {"Glow", "Heat evaporation", "Stroke"}) {
    EXPECT_EQ(session_.history.undo_label(), label);
    undo();
  }
  EXPECT_EQ(state(), without);
  EXPECT_EQ(value("view.glow"), "0.3");
  for (int edit = 0; edit < 3; ++edit) redo();
  EXPECT_EQ(state(), with);
  EXPECT_EQ(value("view.glow"), "0.9");

  // A take from a file is undone in the same way.
  save_run(session_.scene.run(), path("saved.toml"));
  session_.loader.open(scene_of(path("saved.toml")));
  session_.playback.seek(6);
  undo();
  undo();
  EXPECT_EQ(session_.scene.simulation().hash(), without.first);
}

TEST_F(History, ADragIsOneEditAndANewEditEndsRedoing) {
  const std::string usual = value("heat.evaporation");
  for (const char* first : {"0.1", "0.5"}) {
    for (const char* digit : {"1", "2", "3"}) {
      session_.editor.set("heat.evaporation", std::string(first) + digit);
      session_.history.note_mouse(true);
    }
    session_.history.note_mouse(false);
  }
  undo();
  EXPECT_EQ(value("heat.evaporation"), "0.13");
  undo();
  EXPECT_EQ(value("heat.evaporation"), usual);
  redo();
  session_.editor.set("heat.evaporation", "7");
  EXPECT_EQ(session_.history.redo_label(), "Heat evaporation") << "A refused value is no edit.";
  draw(3);
  redo();
  EXPECT_EQ(messages_.all().back().text, "There is nothing to redo.");
  EXPECT_EQ(value("heat.evaporation"), "0.13");
}

TEST_F(History, ASceneWhoseFileHasChangedOpensAsItIsNowAndEndsTheHistory) {
  session_.loader.open(scene_of(model("world.size = [8, 8]\nfields.scent = {}\nparams.heat.value = 1\n")));
  session_.editor.set("heat", "2");
  session_.loader.open(scene_of("life", {"world.size=32x32"}));
  model("world.size = [8, 8]\nfields.scent = {}\nparams.wind.value = 3\n");
  undo();
  EXPECT_EQ(value("wind"), "3");
  EXPECT_EQ(session_.history.undo_label(), "");
  redo();
  EXPECT_EQ(session_.scene.name(), "life");
}

}  // namespace
}  // namespace myxo::test
