#include "base/text.hpp"
#include "studio/playback/checkpoints.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(Timelines);

const std::string keyed_mould = "extends = 'physarum'\nworld.size = [48, 40]\n";

std::string keys(const std::string& lines) {
  return "[timeline]\nkeys = '''\n" + lines + "\n'''\n";
}

std::string events(const std::string& lines) {
  return "[take]\nevents = '''\n" + lines + "\n'''\n";
}

// The simulation is never reset, so no kernel runs.
Script script_of(const std::string& text) {
  const ScratchFolder scratch;
  const auto simulation =
      make_simulation(cpu_device(), scene_of(scratch.write("a.toml", "extends = 'life'\n" + text)));
  Script script = read_script(*simulation);
  check_take(script.take, *simulation);
  return script;
}

TEST_P(Timelines, AKeyedParameterIsAFunctionOfTheStepWhateverTheBatches) {
  const ScratchFolder scratch;
  // At 16 steps a second, every value is exact.
  const std::string scene = scratch.write("keyed.toml", keyed_mould + "[take]\nevents = '0 pace 16'\n" +
                                                            keys("0.5 reach=2\n1.5 reach=10 linear\n"
                                                                 "0 exclusion=false\n1 exclusion=true"));
  const auto by_hand = open_simulation(cpu_device(), scene_of(scratch.write("plain.toml", keyed_mould)));
  for (int step = 0; step < 40; ++step) {
    by_hand->parameters().set("reach", std::clamp(2 + ((step - 8) / 2.0), 2.0, 10.0));
    by_hand->parameters().set("exclusion", step >= 16);
    by_hand->step(1);
  }
  for (const int batch : {1, 5, 40}) {
    myxo::Run run(device(), scene_of(scene));
    for (int step = 0; step < 40; step += batch) run.step(batch);
    EXPECT_EQ(run.simulation().hash(), by_hand->hash()) << batch;
  }
}

TEST(Timeline, AnEditGivesTheRunThatItsTextWould) {
  const ScratchFolder scratch;
  myxo::Run run(cpu_device(),
                scene_of(scratch.write("a.toml", keyed_mould + keys("0 reach=2\n0.5 reach=4\n1 reach=9"))));
  run.checkpoints().allow(1'000'000'000);
  const auto play_to = [&](std::uint64_t step) {
    while (run.simulation().steps_done() < step) {
      run.step(1);
      run.checkpoints().add_work(1e9);
      run.checkpoint_if_due();
    }
  };
  // Returns the step that the run went back to.
  const auto edit = [&](const std::string& name, const Keyframe& key) {
    Timeline timeline = run.script().timeline;
    timeline.put(name, key);
    run.set_timeline(timeline);
    const std::uint64_t step = run.simulation().steps_done();
    play_to(40);
    myxo::Run fresh(cpu_device(), scene_of(scratch.write("b.toml", keyed_mould + run.script_toml())));
    fresh.step(40);
    EXPECT_EQ(run.simulation().hash(), fresh.simulation().hash()) << name;
    return step;
  };
  play_to(20);
  run.act({Change{"turn_angle", 50.0}});
  play_to(40);
  EXPECT_EQ(edit("view.zoom", {1, 3.0}), 40);
  EXPECT_EQ(edit("reach", {1, 20.0}), 13);
  EXPECT_EQ(edit("turn_angle", {0, 15.0}), 19);
  EXPECT_EQ(edit("view.speed", {0, 0.7}), 0);
  EXPECT_EQ(edit("view.speed", {1, 1.0}), 0);
  EXPECT_EQ(edit("view.speed", {1.2, 3.0}), 23);
  EXPECT_TRUE(run.script().take.actions.empty());
}

TEST(Timeline, EachKindOfValueHasItsOwnWayBetweenKeys) {
  const Parameter plain{"a", 0.0};
  const auto numbers = [](Numbers::Shape shape, std::vector<double> parts) {
    return Value(Numbers{shape, std::move(parts)});
  };
  EXPECT_EQ(blend(plain, 1.0, 9.0, 0.25), Value(3.0));
  EXPECT_EQ(blend({.logarithmic = true}, 1.0, 256.0, 0.375), Value(8.0));
  EXPECT_EQ(blend(plain, std::int64_t{0}, std::int64_t{10}, 0.26), Value(std::int64_t{3}));
  EXPECT_EQ(blend(plain, false, true, 0.99), Value(false));
  EXPECT_EQ(to_text(blend(plain, Colour::from_hex(0x000040), Colour::from_hex(0x800000), 0.5)), "#400020");
  EXPECT_EQ(blend(plain, numbers(Numbers::Shape::quat, {0, 0, 0.6, 0.8}),
                  numbers(Numbers::Shape::quat, {0, 0, 0.6, -0.8}), 0.5),
            numbers(Numbers::Shape::quat, {0, 0, 0, 1}));
  const std::array at_a_quarter{0.15625, 0.25, 0.0625, 0.4375, 0.0};
  for (std::size_t i = 0; i < easing_names.size(); ++i)
    EXPECT_EQ(eased(static_cast<Easing>(i), 0.25), at_a_quarter.at(i)) << easing_names.at(i);

  // From a width of 1 to one of a sixteenth, the point 0.82 stays where it is on the screen.
  const Timeline flight =
      script_of(keys("0 view.zoom=1 view.x=0.5\n2 view.zoom=16 view.x=0.8 linear")).timeline;
  EXPECT_EQ(flight.value_at({.name = "view.zoom", .logarithmic = true}, 1), Value(4.0));
  EXPECT_NEAR((0.82 - std::get<double>(flight.value_at({"view.x"}, 1))) * 4, 0.82 - 0.5, 1e-12);
}

TEST(Timeline, TextAsPeopleTypeItIsReadAndAMistakeIsBlamedOnItsLine) {
  const std::string clean = keys("0 view.ground=#102030 view.x=1\n2.5 view.x=3 ease-in") +
                            events("4 draw cells 1,2 3,4 radius=2\n5 to 6,7");
  const std::string typed =
      keys("\n# Rise\n2.50  View.X = 3\tEase-In # Late\n0 view.ground = #102030 view.x=1") +
      events("  4 DRAW Cells 1, 2  3 , 4 Radius = 2\n\n5 to 6,7");
  const Script usual = script_of(clean);
  const Script read = script_of(replace_all(typed, "\n", "\r\n"));
  EXPECT_EQ(to_toml(read.timeline) + to_toml(read.take), to_toml(usual.timeline) + to_toml(usual.take));

  const std::vector<std::pair<std::string, std::string>> mistakes{
      {keys("0 view.x=1\n1 view.zom=2"), "a.toml:5: there is no parameter 'view.zom'"},
      {keys("0 view.x=1\n0 view.x=2"), "a.toml:5: view.x already has a key at 0"},
      {keys("1 view.glow=2"), "a.toml:4: view.glow must be from 0 to 1"},
      {keys("1 view.x=2 smoth"), "a.toml:4: there is no easing 'smoth'"},
      {keys("nan view.x=2"), "a.toml:4: the time in seconds must be a number from 0 to 10000"},
      {keys("1 seed=2"), "a.toml:4: seed=2 would restart the run"},
      {"[timeline]\nkeys = '''1 view.x\n'''", "a.toml:3: expected NAME=VALUE"},
      {"[timeline]\nlenght = 3", "a.toml:3: there is no setting 'timeline.lenght'"},
      {events("1 set life.rule=B3/S23:T9,9"), "a.toml:4: life.rule=B3/S23:T9,9 would restart"},
      {events("2 set view.x=1\n1 set view.x=2"), "a.toml:5: step 1 comes after step 2"},
      {events("\n\n1 draw cels 1,1"), "a.toml:6: there is no brush 'cels'"},
      {events("1.5 draw cells 1,1"), "a.toml:4: only the view can change between two steps"},
      {events("1 to 1,1"), "a.toml:4: `to` goes on with a stroke"},
      {events("1 stamp 1 0,0"), "a.toml:4: there is no pattern '1'"},
      {events("1 set \"view.x=1"), "a.toml:4: a quotation mark is not closed"},
      {events("") + "#" + std::string(250'000, 'x'), "the limit for its kind is 250"}};
  for (const auto& [text, message] : mistakes)
    EXPECT_THAT(error_from([&text = text] { script_of(text); }), HasSubstr(message));
}

TEST(Timeline, ATakeOfFiftyThousandEventsComesBackExactly) {
  Take take{.last_step = 50'000};
  for (std::uint64_t step = 0; step < 25'000; ++step) {
    const double odd = std::sqrt(static_cast<double>(step));
    take.actions.push_back({Drag{{"cells", {odd, -odd}, {1 / (odd + 1), odd * 1e5}, odd, odd}}, step});
    take.view["view.x"].push_back({static_cast<double>(step) + 0.125, odd});
  }
  const Take read = script_of(to_toml(take)).take;
  ASSERT_EQ(read.actions.size(), 25'000);
  EXPECT_EQ(std::get<Drag>(read.actions.back().what).stroke.to,
            std::get<Drag>(take.actions.back().what).stroke.to);
  EXPECT_TRUE(to_toml(read) == to_toml(take));
}

TEST(Timeline, AFilmHasItsLengthAndItsFramesAtAnyRateAndFromAnyStep) {
  const ScratchFolder scratch;
  scratch.write("a.toml", "extends = 'life'\nworld.size = [48, 40]\nview.style = 'plain'\n" +
                              keys("0 view.zoom=1 view.speed=1\n0.4 view.zoom=3\n0.2 view.speed=4 jump") +
                              events("9 draw cells 10,10 30,30"));
  const auto film = [&](const std::string& name, const std::vector<std::string>& flags) {
    std::vector<std::string> command{"myxo",         "record", "a.toml", "--device", "cpu",
                                     "--resolution", "64x48",  "-o",     name};
    command.insert(command.end(), flags.begin(), flags.end());
    EXPECT_EQ(scratch.run(command).errors, "");
    std::vector<std::size_t> frames;
    for (int frame = 1; std::filesystem::exists(scratch.path(fmt::format("{}/frame-{:05}.png", name, frame)));
         ++frame)
      frames.push_back(
          std::hash<std::string>{}(scratch.read(fmt::format("{}/frame-{:05}.png", name, frame))));
    return frames;
  };
  const std::vector<std::size_t> usual = film("usual", {});
  const std::vector<std::size_t> fine = film("fine", {"--fps", "60"});
  ASSERT_EQ(usual.size(), 12);
  ASSERT_EQ(fine.size(), 24);
  for (std::size_t frame = 0; frame < usual.size(); ++frame)
    EXPECT_EQ(usual[frame], fine[(2 * frame) + 1]) << frame;
  EXPECT_EQ(std::set(fine.begin(), fine.end()).size(), 24);
  EXPECT_EQ(film("late", {"--from-step", "6"}), std::vector(usual.begin() + 6, usual.end()));
  EXPECT_THAT(scratch.run({"myxo", "record", "a.toml", "-o", "never", "--from-step", "30"}).errors,
              HasSubstr("the film is over by step 30"));
}

TEST(Timeline, TheDemoLastsThirtySeconds) {
  myxo::Run run(cpu_device(), scene_of("demo", {"world.size=32x18"}));
  EXPECT_EQ(run.seconds_left(), 30);
  run.step(run.steps_left().value());
  EXPECT_NEAR(run.clock().seconds_at(run.playhead()), 30, 0.1);
  EXPECT_GT(measure(run.simulation(), "trail.total"), 0);
}

}  // namespace
}  // namespace myxo::test
