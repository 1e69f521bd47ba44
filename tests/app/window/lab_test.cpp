// The running scene and the work that is kept of it, with no window.

#include "app/window/lab.hpp"

#include <gmock/gmock.h>

#include "app/live/autosave.hpp"
#include "studio/run.hpp"
#include "studio/saving/packed_scene.hpp"
#include "studio/script/script.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class LabAlone : public testing::Test, protected ScratchFolder {
 protected:
  LabAlone() {
    setenv("XDG_DATA_HOME", path("data").c_str(), 1);
    lab_.before_losing_work([this](Lab::Loss loss) { losses_.push_back(loss); });
  }

  void draw_and_step(double y) {
    ASSERT_TRUE(lab_.draw({lab_.simulation().brushes().front(), {2, y}, {20, y}, 1}, false));
    for (int step = 0; step < 3; ++step) lab_.step_once();
  }

  std::uint64_t hash_on_arrival() {
    while (lab_.is_on_its_way()) lab_.advance(0.01);
    return lab_.simulation().hash();
  }

  Messages messages_;
  Lab lab_{cpu_device(), scene_of("life", {"world.size=32x32"}), messages_};
  std::vector<Lab::Loss> losses_;
};

TEST_F(LabAlone, UndoBringsBackADrawingHoweverItsTakeWasDropped) {
  const std::vector<std::function<void()>> ways{[&] { lab_.reset(); }, [&] { lab_.new_seed(); },
                                                [&] { lab_.set("world.size", "48x40"); },
                                                [&] {
                                                  lab_.go_to(1);
                                                  lab_.set("view.glow", "0.5");
                                                  hash_on_arrival();
                                                  lab_.undo();
                                                }};
  for (const char* scene : {"life", "diffusion"}) {
    for (const auto& drop : ways) {
      lab_.open(scene_of(scene, {"world.size=32x32"}));
      draw_and_step(5);
      draw_and_step(15);
      const std::uint64_t drawn = hash_on_arrival();
      losses_.clear();
      drop();
      ASSERT_NE(hash_on_arrival(), drawn);
      EXPECT_THAT(losses_, testing::ElementsAre(Lab::Loss::take));
      lab_.undo();
      EXPECT_EQ(hash_on_arrival(), drawn) << scene << ", way " << &drop - ways.data();
      EXPECT_EQ(lab_.parameters().get<std::int64_t>("seed"), 1);
      EXPECT_TRUE(lab_.unsaved().strokes);
    }
  }
}

TEST_F(LabAlone, UndoGoesBackThroughStrokesAndDroppedTakesInOrderAndThenSaysThatNothingIsLeft) {
  draw_and_step(5);
  draw_and_step(15);
  const std::uint64_t first = hash_on_arrival();
  lab_.go_to(1);
  draw_and_step(25);
  const std::uint64_t second = hash_on_arrival();
  lab_.reset();
  const std::uint64_t fresh = hash_on_arrival();
  ASSERT_TRUE(lab_.draw({lab_.simulation().brushes().front(), {9, 9}, {9, 9}}, false));

  const auto undo = [&] {
    lab_.undo();
    return hash_on_arrival();
  };
  EXPECT_EQ(undo(), fresh);
  EXPECT_EQ(undo(), second);
  EXPECT_NE(undo(), second);
  EXPECT_EQ(undo(), first);
  undo();
  const std::uint64_t bare = undo();
  EXPECT_THAT(lab_.run().script().take.actions, testing::IsEmpty());
  EXPECT_EQ(undo(), bare);
  EXPECT_EQ(messages_.all().back().text, "There is nothing to undo.");
  EXPECT_EQ(messages_.all().back().kind, Message::Kind::note);
}

TEST_F(LabAlone, ADrawingOutlivesAnEditOfTheRulesAndAReset) {
  lab_.open(scene_of("diffusion", {"world.size=32x32"}));
  draw_and_step(5);
  lab_.reopen(scene_of("diffusion"));
  ASSERT_FALSE(lab_.run().is_replayable());
  const std::uint64_t drawn = hash_on_arrival();
  lab_.reset();
  ASSERT_NE(hash_on_arrival(), drawn);
  lab_.undo();
  EXPECT_EQ(hash_on_arrival(), drawn);
}

TEST_F(LabAlone, ARestoredRunKeepsItsWorldAndValuesWhenItsOriginalFilesAreEdited) {
  const auto scene_with = [&](int wind) {
    return scene_of(
        model(fmt::format("world.size = [32, 32]\nfields.scent = {{}}\nbreeds.mote.density = "
                          "0.1\nparams.heat.value = 1\nparams.wind.value = {}\n",
                          wind)));
  };
  const Scene original = scene_with(1);
  lab_.open(original);
  lab_.set("heat", "2");
  lab_.set("seed", "7");
  lab_.set("mote.count", "9");
  lab_.set("world.size", "40x24");
  draw_and_step(5);
  const std::uint64_t drawn = hash_on_arrival();
  Autosave().keep(lab_.simulation(), RunDescription::of(lab_.run()), {});

  lab_.open(unpack({kept_runs().at(0).file}, path("opened")));
  lab_.attach_to(original);
  for (const int wind : {3, 4}) {
    lab_.reopen(scene_with(wind));
    EXPECT_EQ(hash_on_arrival(), drawn);
    EXPECT_EQ(lab_.parameters().number("heat"), 2);
    EXPECT_EQ(lab_.parameters().number("seed"), 7);
    EXPECT_EQ(lab_.parameters().number("mote.count"), 9);
    EXPECT_EQ(lab_.parameters().number("wind"), wind);
  }
}

TEST_F(LabAlone, OnlyASceneWithUnsavedWorkIsKeptAndItStaysIfThatFails) {
  lab_.step_once();
  lab_.open(scene_of("life-gun"));
  EXPECT_THAT(losses_, testing::IsEmpty());
  lab_.set("life.rule", "B36/S23");
  lab_.open(scene_of("life-acorn"));
  EXPECT_THAT(losses_, testing::ElementsAre(Lab::Loss::scene));

  lab_.set("view.glow", "0.9");
  lab_.before_losing_work([](Lab::Loss /*loss*/) { throw Error::failure("the disk is full"); });
  EXPECT_THROW(lab_.open(scene_of("life")), Error);
  EXPECT_EQ(lab_.scene_name(), "life-acorn");
  EXPECT_EQ(lab_.parameters().get<double>("view.glow"), 0.9);
}

TEST_F(LabAlone, AWarningIsShownOnceAndGoesWithItsScene) {
  // The header promises a clause too many.
  lab_.open(scene_of(write("short.cnf", "p cnf 1 2\n1 0\n")));
  ASSERT_EQ(messages_.all().size(), 1);
  EXPECT_EQ(messages_.all().front().kind, Message::Kind::warning);
  messages_.dismiss_all();
  lab_.reset();
  lab_.advance(0.01);
  EXPECT_THAT(messages_.all(), testing::IsEmpty());

  lab_.open(scene_of(path("short.cnf")));
  EXPECT_EQ(messages_.all().size(), 1);
  lab_.open(scene_of("life-gun"));
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
}

TEST_F(LabAlone, AWarningThatTheRunMeetsIsShownOnceWhenItComes) {
  lab_.open(scene_of(model("world.size = [8, 8]\nfields.scent.drop = 1\nbreeds.mote.count = 1\n",
                           "void mote_step(Mote* self, World* w) { deposit(w, scent, self, 0.0004); }")));
  const auto step = [&] {
    lab_.step_once();
    lab_.advance(0.01);
  };
  lab_.advance(0.01);
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
  step();
  ASSERT_EQ(messages_.all().size(), 1);
  EXPECT_EQ(messages_.all().front().kind, Message::Kind::warning);
  messages_.dismiss_all();
  step();
  EXPECT_THAT(messages_.all(), testing::IsEmpty());
}

TEST_F(LabAlone, KeptRunsAreListedAndPrunedButNeverOneThatACrashLeft) {
  const auto keep = [&](const std::string& title, int days_ago) {
    Autosave().keep(lab_.simulation(), RunDescription::of(lab_.run()),
                    {"life", title, {.strokes = true, .settings = true}, RunNote::Ending::left});
    const Path file = kept_runs().front().file;
    std::filesystem::last_write_time(file,
                                     std::filesystem::last_write_time(file) - std::chrono::days(days_ago));
    return file;
  };
  const auto titles = [] {
    std::vector<std::string> found;
    for (const KeptRun& run : kept_runs()) found.push_back(run.note.title);
    return found;
  };
  // Version 1.0.0 wrote no note.
  std::filesystem::remove(keep("", 90).parent_path() / "note.toml");
  keep("Stale", 31);
  keep("Older", 2);
  keep("A \"new\"\none", 1);
  Autosave in_use;
  in_use.save(lab_.simulation(), RunDescription::of(lab_.run()), {});

  prune_kept_runs();
  EXPECT_THAT(titles(), testing::ElementsAre("A \"new\"\none", "Older", "An earlier run"));
  EXPECT_EQ(kept_runs().front().note.contents(), "drawing and settings");
  EXPECT_EQ(kept_runs().back().note.ending, RunNote::Ending::crash);
  prune_kept_runs(1);
  EXPECT_THAT(titles(), testing::ElementsAre("A \"new\"\none", "An earlier run"));
}

}  // namespace
}  // namespace myxo::test
