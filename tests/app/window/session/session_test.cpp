// Tests of a session and its autosaves, with no window.

#include "app/window/session/session.hpp"

#include <gmock/gmock.h>

#include "app/live/autosave.hpp"
#include "studio/run.hpp"
#include "studio/saving/packed_scene.hpp"
#include "studio/script/script.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class SessionWithoutWindow : public testing::Test, protected ScratchFolder {
 protected:
  SessionWithoutWindow() {
    session_.scene.before_discarding([this](OpenScene::Discard discard) { discards_.push_back(discard); });
  }

  void draw_and_step(double y) {
    ASSERT_TRUE(
        session_.editor.draw({session_.scene.simulation().brushes().front(), {2, y}, {20, y}, 1}, false));
    for (int step = 0; step < 3; ++step) session_.playback.step_once();
  }

  std::uint64_t hash_after_seek() {
    while (session_.playback.is_seeking()) session_.playback.advance(0.01);
    return session_.scene.simulation().hash();
  }

  const ScopedVariable data_home_{"XDG_DATA_HOME", path("data").c_str()};
  Messages messages_;
  Session session_{cpu_device(), scene_of("life", {"world.size=32x32"}), messages_};
  std::vector<OpenScene::Discard> discards_;
};

TEST_F(SessionWithoutWindow, UndoBringsBackADrawingHoweverItsTakeWasDropped) {
  const std::vector<std::function<void()>> ways{
      [&] { session_.editor.reset(); }, [&] { session_.editor.new_seed(); },
      [&] { session_.editor.set("world.size", "48x40"); },
      [&] {
        session_.playback.seek(1);
        session_.editor.set("view.glow", "0.5");
        hash_after_seek();
        session_.editor.draw({"", {1, 1}, {30, 30}, 9, 1, true}, false);
      }};
  for (const char* scene : {"life", "diffusion"}) {
    for (const auto& drop : ways) {
      session_.loader.open(scene_of(scene, {"world.size=32x32"}));
      draw_and_step(5);
      draw_and_step(15);
      const std::uint64_t drawn = hash_after_seek();
      discards_.clear();
      drop();
      ASSERT_NE(hash_after_seek(), drawn);
      EXPECT_THAT(discards_, testing::ElementsAre(OpenScene::Discard::take));
      session_.history.undo();
      EXPECT_EQ(hash_after_seek(), drawn) << scene << ", way " << &drop - ways.data();
      EXPECT_EQ(session_.scene.parameters().get<std::int64_t>("seed"), 1);
      EXPECT_TRUE(session_.scene.unsaved().strokes);
    }
  }
}

TEST_F(SessionWithoutWindow, UndoGoesBackThroughStrokesAndDroppedTakesInOrderAndThenSaysThatNothingIsLeft) {
  draw_and_step(5);
  draw_and_step(15);
  const std::uint64_t first = hash_after_seek();
  session_.playback.seek(1);
  draw_and_step(25);
  const std::uint64_t second = hash_after_seek();
  session_.editor.reset();
  const std::uint64_t fresh = hash_after_seek();
  ASSERT_TRUE(session_.editor.draw({session_.scene.simulation().brushes().front(), {9, 9}, {9, 9}}, false));

  const auto undo = [&] {
    session_.history.undo();
    return hash_after_seek();
  };
  EXPECT_EQ(undo(), fresh);
  EXPECT_EQ(undo(), second);
  EXPECT_EQ(undo(), first);
  undo();
  const std::uint64_t bare = undo();
  EXPECT_THAT(session_.scene.run().script().take.actions, testing::IsEmpty());
  EXPECT_EQ(undo(), bare);
  EXPECT_EQ(messages_.all().back().text, "There is nothing to undo.");
  EXPECT_EQ(messages_.all().back().kind, Message::Kind::note);
}

TEST_F(SessionWithoutWindow, ADrawingOutlivesAnEditOfTheRulesAndAReset) {
  session_.loader.open(scene_of("diffusion", {"world.size=32x32"}));
  draw_and_step(5);
  session_.loader.reload(scene_of("diffusion"));
  ASSERT_FALSE(session_.scene.run().is_replayable());
  const std::uint64_t drawn = hash_after_seek();
  session_.editor.reset();
  ASSERT_NE(hash_after_seek(), drawn);
  session_.history.undo();
  EXPECT_EQ(hash_after_seek(), drawn);
}

TEST_F(SessionWithoutWindow, ARestoredRunKeepsItsWorldAndValuesWhenItsOriginalFilesAreEdited) {
  const auto scene_with = [&](int wind) {
    return scene_of(
        model(fmt::format("world.size = [32, 32]\nfields.scent = {{}}\nbreeds.mote.density = "
                          "0.1\nparams.heat.value = 1\nparams.wind.value = {}\n",
                          wind)));
  };
  const Scene original = scene_with(1);
  session_.loader.open(original);
  session_.editor.set("heat", "2");
  session_.editor.set("seed", "7");
  session_.editor.set("mote.count", "9");
  session_.editor.set("world.size", "40x24");
  draw_and_step(5);
  const std::uint64_t drawn = hash_after_seek();
  Autosave().keep(session_.scene.simulation(), RunDescription::of(session_.scene.run()), {});

  session_.loader.open(unpack({recoverable_runs().at(0).file}, path("opened")));
  session_.loader.attach_to(original);
  for (const int wind : {3, 4}) {
    session_.loader.reload(scene_with(wind));
    EXPECT_EQ(hash_after_seek(), drawn);
    EXPECT_EQ(session_.scene.parameters().number("heat"), 2);
    EXPECT_EQ(session_.scene.parameters().number("seed"), 7);
    EXPECT_EQ(session_.scene.parameters().number("mote.count"), 9);
    EXPECT_EQ(session_.scene.parameters().number("wind"), wind);
  }
}

TEST_F(SessionWithoutWindow, OnlyASceneWithUnsavedWorkIsKeptAndItStaysIfThatFails) {
  session_.playback.step_once();
  session_.loader.open(scene_of("life-gun"));
  EXPECT_THAT(discards_, testing::IsEmpty());
  session_.editor.set("life.rule", "B36/S23");
  session_.loader.open(scene_of("life-acorn"));
  EXPECT_THAT(discards_, testing::ElementsAre(OpenScene::Discard::scene));

  session_.editor.set("view.glow", "0.9");
  session_.scene.before_discarding(
      [](OpenScene::Discard /*discard*/) { throw Error::failure("the disk is full"); });
  EXPECT_THROW(session_.loader.open(scene_of("life")), Error);
  EXPECT_EQ(session_.scene.name(), "life-acorn");
  EXPECT_EQ(session_.scene.parameters().get<double>("view.glow"), 0.9);
}

TEST_F(SessionWithoutWindow, AWarningIsShownOnceAndGoesWithItsScene) {
  // The header promises a clause too many.
  session_.loader.open(scene_of(write("short.cnf", "p cnf 1 2\n1 0\n")));
  ASSERT_EQ(messages_.all().size(), 1);
  EXPECT_EQ(messages_.all().front().kind, Message::Kind::warning);
  messages_.dismiss_all();
  session_.editor.reset();
  session_.playback.advance(0.01);
  EXPECT_THAT(messages_.all(), testing::IsEmpty());

  session_.loader.open(scene_of(path("short.cnf")));
  EXPECT_EQ(messages_.all().size(), 1);
  session_.loader.open(scene_of("life-gun"));
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
}

TEST_F(SessionWithoutWindow, AWarningThatTheRunMeetsIsShownOnceWhenItComes) {
  session_.loader.open(
      scene_of(model("world.size = [8, 8]\nfields.scent.drop = 1\nbreeds.mote.count = 1\n",
                     "void mote_step(Mote* self, World* w) { deposit(w, scent, self, 0.0004); }")));
  const auto step = [&] {
    session_.playback.step_once();
    session_.playback.advance(0.01);
  };
  session_.playback.advance(0.01);
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
  step();
  ASSERT_EQ(messages_.all().size(), 1);
  EXPECT_EQ(messages_.all().front().kind, Message::Kind::warning);
  messages_.dismiss_all();
  step();
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
}

TEST_F(SessionWithoutWindow, RecoverableRunsAreListedAndPrunedButNeverOneThatACrashLeft) {
  const auto keep = [&](const std::string& title, int days_ago) {
    Autosave().keep(session_.scene.simulation(), RunDescription::of(session_.scene.run()),
                    {"life", title, {.strokes = true, .settings = true}, RecoveryInfo::Ending::left});
    const Path file = recoverable_runs().front().file;
    std::filesystem::last_write_time(file,
                                     std::filesystem::last_write_time(file) - std::chrono::days(days_ago));
    return file;
  };
  const auto titles = [] {
    std::vector<std::string> found;
    for (const RecoverableRun& run : recoverable_runs()) found.push_back(run.info.title);
    return found;
  };
  // Version 1.0.0 wrote no note.
  std::filesystem::remove(keep("", 90).parent_path() / "note.toml");
  keep("Stale", 31);
  keep("Older", 2);
  keep("A \"new\"\none", 1);
  Autosave in_use;
  in_use.save(session_.scene.simulation(), RunDescription::of(session_.scene.run()), {});

  prune_recoverable_runs();
  EXPECT_THAT(titles(), testing::ElementsAre("A \"new\"\none", "Older", "An earlier run"));
  EXPECT_EQ(recoverable_runs().front().info.contents(), "drawing and settings");
  EXPECT_EQ(recoverable_runs().back().info.ending, RecoveryInfo::Ending::crash);
  prune_recoverable_runs(1);
  EXPECT_THAT(titles(), testing::ElementsAre("A \"new\"\none", "An earlier run"));
}

}  // namespace
}  // namespace myxo::test
