#include "sim/interfaces/inspector.hpp"
#include "studio/playback/checkpoints.hpp"
#include "studio/reopening.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

MYXO_ON_EACH_DEVICE(Takes);

const std::string mould = "extends = 'physarum'\nworld.size = [48, 40]\n";
const std::string soup = "extends = 'life'\nworld.size = [48, 40]\n";

Action stroke(const std::string& brush, glm::dvec2 from, glm::dvec2 to, bool goes_on = false) {
  return {Drag{{brush, from, to, 10.0 / 3, 0.7}, goes_on}};
}

void go_to(myxo::Run& run, std::uint64_t step) {
  run.seek_towards(step);
  run.step(step - run.simulation().steps_done());
}

void force_checkpoint(myxo::Run& run) {
  run.checkpoints().add_work(1e9);
  run.checkpoint_if_due();
}

// Plays 24 steps, and expects the same hashes when rewinding and when replaying the script's text. Returns
// that text.
std::string expect_replays(Device& device, const std::string& scene,
                           const std::function<void(myxo::Run&, std::uint64_t)>& play) {
  const ScratchFolder scratch;
  myxo::Run run(device, scene_of(scratch.write("played.toml", scene)));
  run.checkpoints().allow(1'000'000'000);
  std::vector<std::uint64_t> hashes;
  for (std::uint64_t step = 0; step <= 24; ++step) {
    if (step > 0) run.step(1);
    if (step % 7 == 5) force_checkpoint(run);
    play(run, step);
    hashes.push_back(run.simulation().hash());
  }
  EXPECT_EQ(run.checkpoints().all().size(), 3);
  const std::string text = run.script_toml();
  for (const std::uint64_t step : {23, 12, 2, 20, 0, 5, 11, 24}) {
    go_to(run, step);
    EXPECT_EQ(run.simulation().hash(), hashes[step]) << step;
  }
  EXPECT_EQ(run.script_toml(), text);

  myxo::Run again(cpu_device(), scene_of(scratch.write("saved.toml", scene + text)));
  again.step(again.steps_left().value());
  EXPECT_EQ(again.simulation().hash(), hashes.back());
  EXPECT_EQ(again.script_toml(), text);
  return text;
}

TEST_P(Takes, AgentsReplayAndRewindToTheSameBits) {
  const std::string text = expect_replays(device(), mould, [](myxo::Run& run, std::uint64_t step) {
    if (step == 0) run.act({Change{"reach", 0.1 + 0.2}});
    if (step == 5) run.act(stroke("cell", {1.0 / 3, 2}, {20, 20}));
    if (step == 6) run.act(stroke("cell", {20, 20}, {30, 1e-7}, true));
    if (step == 12) run.act(stroke("walls", {5, 30}, {40, 30}));
    if (step == 12) run.act({Change{"world.edges", std::string("walls")}});
    if (step == 24) run.act({Drag{{.from = {9, 9}, .to = {9, 9}, .erase = true}}});
  });
  EXPECT_THAT(text, AllOf(HasSubstr("\n0 set reach=0.30000000000000004\n"), HasSubstr("\n6 to 30,1e-07\n"),
                          HasSubstr("\n24 erase 9,9 radius=4\n")));
}

TEST_P(Takes, StrokesInAVolumeKeepTheirDepth) {
  const std::string scene = "extends = 'physarum-3d'\nworld.size = [20, 16, 12]\n";
  const std::string text = expect_replays(device(), scene, [](myxo::Run& run, std::uint64_t step) {
    if (step == 5) run.act({Drag{{.brush = "cell", .from = {3, 2}, .to = {9, 9}, .from_z = 1, .to_z = 7.5}}});
    if (step == 12) run.act({Drag{{.brush = "walls", .from = {5, 5}, .to = {5, 5}, .from_z = 9, .to_z = 9}}});
    if (step == 14) run.act({Change{"world.edges", std::string("wrap-xz")}});
  });
  EXPECT_THAT(text, AllOf(HasSubstr("3,2,1"), HasSubstr("9,9,7.5")));
}

TEST_P(Takes, LifeReplaysStampsAndARuleThatLastedNoStep) {
  const std::string text = expect_replays(device(), soup, [](myxo::Run& run, std::uint64_t step) {
    Clipboard& clipboard = *run.simulation().clipboard();
    if (step == 3) clipboard.paste("bo$2bo$3o!", {});
    if (step == 8) clipboard.turn();
    if (step == 3 || step == 4 || step == 8) run.stamp(clipboard.stamp_text(), {5.0 * step, 7.5});
    if (step == 10 || step == 15) run.act({Change{"life.rule", std::string("345/2/4")}});
    if (step == 15) run.act({Change{"life.rule", std::string("B3/S23")}});
    if (step == 15) run.act({Change{"life.rule", std::string("345/2/4")}});
    if (step == 21) run.act(stroke("cells", {0, 0}, {30, 30}));
  });
  EXPECT_THAT(text, AllOf(HasSubstr("4 stamp 1 20,7.5\n8 stamp 2 40,7.5"), HasSubstr("bo$2bo$3o!")));
}

TEST(Take, APSystemRewindsWithItsRulesAgainstTime) {
  myxo::Run run(cpu_device(), scene_of("membranes-sat"));
  const auto uses = [&] {
    const Carpet& carpet = run.simulation().inspector()->carpet();
    std::vector<double> all(carpet.columns() * carpet.rows());
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = carpet.at(i / carpet.rows(), i % carpet.rows()).uses;
    return std::pair(run.simulation().hash(), all);
  };
  run.checkpoints().allow(1'000'000'000);
  run.step(2);
  const auto at_two = uses();
  run.step(1);
  force_checkpoint(run);
  run.step(1);
  const auto at_four = uses();
  run.step(2);
  go_to(run, 4);
  EXPECT_EQ(uses(), at_four);
  go_to(run, 2);
  EXPECT_EQ(uses(), at_two);
  EXPECT_NE(at_two.second, at_four.second);
}

TEST(Take, UndoLeavesTheRunAsIfTheStrokeHadNeverBeenAndActingDropsTheFuture) {
  const ScratchFolder scratch;
  const Scene scene = scene_of(scratch.write("soup.toml", soup));
  const auto play = [](myxo::Run& run, bool with_stroke) {
    run.checkpoints().allow(1'000'000'000);
    run.act(stroke("cells", {1, 1}, {9, 9}));
    run.step(4);
    force_checkpoint(run);
    run.act({Change{"life.rule", std::string("B36/S23")}});
    if (with_stroke) run.act(stroke("cells", {9, 9}, {30, 9}));
    run.step(1);
    if (with_stroke) run.act(stroke("cells", {30, 9}, {30, 30}, true));
    force_checkpoint(run);
    run.step(5);
  };
  myxo::Run with(cpu_device(), scene);
  myxo::Run without(cpu_device(), scene);
  play(with, true);
  play(without, false);
  ASSERT_NE(with.simulation().hash(), without.simulation().hash());
  const std::uint64_t drawn = with.simulation().hash();
  std::vector<Action> others;
  ASSERT_TRUE(with.exchange_actions(2, others));
  go_to(with, 10);
  EXPECT_EQ(with.simulation().hash(), without.simulation().hash());
  EXPECT_EQ(with.script_toml(), without.script_toml());
  force_checkpoint(with);
  ASSERT_TRUE(with.exchange_actions(2, others));
  go_to(with, 10);
  EXPECT_EQ(with.simulation().hash(), drawn);

  go_to(with, 2);
  with.act(stroke("cells", {5, 5}, {5, 5}));
  EXPECT_THAT(with.script_toml(), AllOf(HasSubstr("last_step = 2\n"), Not(HasSubstr("B36"))));
  EXPECT_TRUE(with.checkpoints().all().empty());
}

TEST(Take, CheckpointsKeepToTheirBudgetAndLieClosestNearThePresent) {
  myxo::Run run(cpu_device(), scene_of("life", {"world.size=48x40", "world.edges=wrap"}));
  Checkpoints& checkpoints = run.checkpoints();
  checkpoints.allow(1'000'000'000);
  run.checkpoint_if_due();
  EXPECT_TRUE(checkpoints.all().empty());
  force_checkpoint(run);
  const std::uint64_t budget = 8 * checkpoints.bytes();
  checkpoints.allow(budget);
  for (int step = 1; step <= 100; ++step) {
    run.step(1);
    force_checkpoint(run);
    ASSERT_LE(checkpoints.bytes(), budget);
  }
  const std::vector<Checkpoint>& all = checkpoints.all();
  ASSERT_GE(all.size(), 6);
  EXPECT_EQ(all.front().step, 0);
  EXPECT_EQ(all.back().step, 100);
  EXPECT_GT(all[1].step, 4 * (100 - all[all.size() - 2].step));
}

TEST(Take, TheViewIsLoggedAndFilmedInFinerFramesButLookingRoundInThePastIsNot) {
  const ScratchFolder scratch;
  myxo::Run run(cpu_device(), scene_of(scratch.write("soup.toml", soup)));
  Parameters& parameters = run.simulation().parameters();
  parameters.set("view.glow", 0.9);
  run.step(10);
  parameters.set("view.zoom", 2.0);
  run.step(1);
  parameters.set("view.zoom", 8.0);
  run.step(9);
  run.record_pace(0, 10);
  go_to(run, 3);
  EXPECT_EQ(parameters.get<double>("view.zoom"), 8);
  parameters.set("view.zoom", 50.0);
  run.step(1);
  run.clear_view_overrides();
  EXPECT_EQ(parameters.get<double>("view.zoom"), 1);
  EXPECT_EQ(run.initial_parameters().get<double>("view.glow"), 0.9);
  EXPECT_THAT(run.script_toml(), HasSubstr("'''\n0 pace 10\n10 set view.zoom=2\n11 set view.zoom=8\n'''"));

  myxo::Run film(cpu_device(), scene_of(scratch.write("film.toml", soup + run.script_toml())));
  EXPECT_EQ(film.seconds_left(), 2);
  film.set_playhead(10.5);
  EXPECT_DOUBLE_EQ(film.simulation().parameters().get<double>("view.zoom"), 4);
}

TEST(Take, GoesOnThroughAHaltUntilAResetOrAnEditOfTheRulesEndsIt) {
  const ScratchFolder scratch;
  const std::string toml = "world.size = [4, 4]\n[fields.scent]\n[globals]\nrings = 0\n";
  const std::string rules = R"(
void world_step(World* w) { if (step_count(w) == 2) halt(w); }
void button_ring(World* w) { add_to_global(w, rings, 1); })";
  const Scene scene = scene_of(scratch.model(toml + "[take]\nlast_step = 6\nevents = '5 press ring'", rules));
  myxo::Run run(cpu_device(), scene);
  run.checkpoints().allow(1'000'000'000);
  run.step(run.steps_left().value());
  EXPECT_EQ(run.simulation().steps_done(), 6);
  EXPECT_EQ(measure(run.simulation(), "rings"), 1);

  run.replace_simulation(reopen_simulation(cpu_device(), scene, run.simulation()));
  run.checkpoint_if_due();
  run.step(2);
  EXPECT_FALSE(run.is_replayable());
  EXPECT_THAT(run.script_toml(), Not(HasSubstr("press")));
  run.seek_towards(0);
  EXPECT_EQ(run.simulation().steps_done(), 6);
  EXPECT_EQ(measure(run.simulation(), "rings"), 1);

  run.reset();
  run.step(6);
  EXPECT_TRUE(run.is_replayable() && run.halted());
  EXPECT_EQ(run.simulation().steps_done(), 3);
}

}  // namespace
}  // namespace myxo::test
