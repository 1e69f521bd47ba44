// What `run` and `sweep` leave and say when a measure has no value, a setting has no effect, or the run ends
// early.

#include <csignal>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* results_scene = R"(
world.size = [8, 8]
fields.f.drop = 1
breeds.a.count = 4
globals = { step = 7, sum = 0.0 }
params.life.value = 1e9
params.gain = { value = 1, range = [0, 10], effect = "view" }
params.tint.value = 1
params.idle.value = 1
params.wrong_step.value = -1
params.wrong_measure.value = -1
params.ends.value = false
)";

constexpr const char* results_rules = R"(void a_step(A* self, World* w) {
  if (step_count(w) >= param(life)) die(w, self);
  if (step_count(w) == param(wrong_step)) random_int(w, 0);
}
void world_step(World* w) { add_to_global(w, sum, param(gain)); }
void world_end(World* w) { if (step_count(w) == 1499) halt(w); }
void button_stop(World* w) { halt(w); }
float measure_mean(World* w) { return 8.0 / count_of(w, A); }
float measure_rate(World* w) { int six[1] = {6}; return six[step_count(w) == param(wrong_measure)] / (float)step_count(w); }
Colour a_colour(A* self, World* w) { return rgb(param(tint), 0, 0); }
)";

class RunResults : public testing::Test, protected ScratchFolder {
 protected:
  RunResults() { write_scene(""); }

  void write_scene(const std::string& more) const {
    model(R"(phases = ["a_step", "diffuse", "world_step", "world_end when ends"])" + (results_scene + more),
          results_rules);
  }

  static std::vector<std::string> command(std::string_view words) {
    std::vector<std::string> all{"myxo"};
    for (const std::string_view word : split(words, ' ')) all.emplace_back(word);
    all.insert(all.end(), {"--device", "cpu"});
    return all;
  }

  Outcome myxo(std::string_view words) const { return run(command(words)); }
  nlohmann::json result(const std::string& words) const {
    return nlohmann::json::parse(myxo(words + " --json").output);
  }

  std::vector<std::string> lines(const std::string& file) const {
    const std::string text = read(file);
    const std::vector<std::string_view> all = split(trim(text), '\n');
    return {all.begin(), all.end()};
  }

  // Whether rows have reached the table's temporary file.
  bool has_draft() const {
    return std::ranges::any_of(std::filesystem::directory_iterator(path("")), [](const auto& entry) {
      std::error_code ignored;
      return entry.path().extension() == ".part" && entry.path().string().find(".csv") != std::string::npos &&
             entry.file_size(ignored) > 0;
    });
  }
};

TEST_F(RunResults, AViewParameterThatAStepReadsBelongsToTheRun) {
  write_scene("[take]\nlast_step = 10\nevents = \"0 pace 30\\n2 set gain=5\\n6.5 set gain=9\"");
  EXPECT_EQ(result("run model.toml")["measures"]["sum"], 58);
  EXPECT_EQ(result("run model.toml --csv all.csv")["measures"]["sum"], 58);
  const Outcome half = myxo("run model.toml --steps 4 --save half.myxo");
  EXPECT_THAT(half.errors,
              HasSubstr("rules.cl:5:51: world_step reads gain, so that parameter is part of the run"));
  EXPECT_EQ(result("run half.myxo --trust")["measures"]["sum"], 58);
  EXPECT_THAT(myxo("check model.toml").errors, HasSubstr("warning: rules.cl:5:51: world_step reads gain"));
}

TEST_F(RunResults, AMeasureWithNoValueIsAnEmptyCellOrNullAndNoTwoColumnsShareAName) {
  const Outcome outcome = myxo("run model.toml --set life=3 --steps 6 --csv t.csv");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.output,
              AllOf(HasSubstr("mean                 no value\n"), HasSubstr("measured.step        7\n")));
  const std::vector<std::string> rows = lines("t.csv");
  ASSERT_EQ(rows.size(), 8);
  EXPECT_THAT(rows[0], StartsWith("step,mean,rate,measured.step,sum,a.count,"));
  EXPECT_THAT(rows[1], StartsWith("0,2,,7,0,4,"));
  EXPECT_THAT(rows[7], StartsWith("6,,1,7,6,0,"));
  EXPECT_TRUE(result("run model.toml --steps 0")["measures"].at("rate").is_null());
}

TEST_F(RunResults, ASweepKeepsEveryMeasureThatHasAValue) {
  const Outcome outcome = myxo(
      "sweep model.toml -o s.csv --steps 6 --set life=3 --set wrong_measure=0 --vary wrong_measure=-1,6 "
      "--until mean==0");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  const std::vector<std::string> rows = lines("s.csv");
  ASSERT_EQ(rows.size(), 3);
  EXPECT_THAT(rows[1], AllOf(HasSubstr(",-1,6,,1,7,6,0,"), HasSubstr(",done,")));
  EXPECT_THAT(rows[2],
              AllOf(HasSubstr(",6,6,,,7,6,0,"), HasSubstr(",fault,"), HasSubstr("an index is outside")));
}

TEST_F(RunResults, ARunWaitsForAHaltOnlyIfAStepCanCallOne) {
  EXPECT_EQ(result("run model.toml")["step"], 1000);
  EXPECT_EQ(result("run model.toml --set ends=true")["step"], 1500);
  myxo("sweep model.toml -o s.csv --vary ends=true,false");
  EXPECT_THAT(lines("s.csv"),
              testing::ElementsAre(testing::_, HasSubstr(",true,1500,"), HasSubstr(",false,1000,")));
}

TEST_F(RunResults, ASignalLeavesTheRowsSoFarAndASnapshotThatGoesOn) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Child child(command("run model.toml --steps 1e12 --csv t.csv --save s.myxo --export f=f.npy --force"), "",
                path(""));
    ASSERT_TRUE(eventually([&] { return has_draft(); }, 120));
    // `timeout` sends its signal twice in this way.
    kill(child.id(), signal);
    kill(-child.id(), signal);
    EXPECT_EQ(child.finish(), 1);
    const std::size_t step = lines("t.csv").size() - 2;
    EXPECT_THAT(child.errors(), testing::EndsWith(fmt::format(
                                    "myxo: interrupted at step {0}\nt.csv holds the rows up to step {0}.\n"
                                    "s.myxo holds the run at step {0}.\nf.npy was not written.\n",
                                    step)));
    EXPECT_EQ(result("run s.myxo --trust --steps 5")["hash"],
              result(fmt::format("run model.toml --steps {}", step + 5))["hash"]);
  }
}

TEST_F(RunResults, AFaultLeavesTheRowsSoFarAndASnapshotOnlyOfASoundWorld) {
  write("s.myxo", "precious");
  Outcome outcome = myxo("run model.toml --set wrong_step=3 --csv t.csv --save s.myxo --force");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors,
              AllOf(HasSubstr("random_int needs"), HasSubstr("t.csv holds the rows up to step 3."),
                    HasSubstr("s.myxo was not written")));
  EXPECT_EQ(lines("t.csv").size(), 5);
  EXPECT_EQ(read("s.myxo"), "precious");

  outcome = myxo("run model.toml --set wrong_measure=5 --csv t.csv --save s.myxo --force");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors,
              AllOf(HasSubstr("an index is outside"), HasSubstr("t.csv holds the rows up to step 4."),
                    HasSubstr("s.myxo holds the run at step 5.")));
  EXPECT_EQ(result("run s.myxo --trust --steps 1")["step"], 6);
}

TEST_F(RunResults, AnOutputThatCannotBeWrittenCostsNoOther) {
  Outcome outcome = myxo("run model.toml --steps 5000 --csv /dev/full --save s.myxo");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors,
              AllOf(HasSubstr("cannot write /dev/full"), HasSubstr("s.myxo holds the run at step")));

  outcome = myxo("run model.toml --steps 3 --save /dev/full --csv t.csv --export f=f.npy");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, HasSubstr("hash"));
  EXPECT_EQ(lines("t.csv").size(), 5);
  EXPECT_TRUE(exists(path("f.npy")));

  outcome =
      run({"sh", "-c",
           "myxo run model.toml --device cpu --steps 1e12 --csv /dev/stdout --save piped.myxo | head -1"});
  EXPECT_THAT(outcome.errors, AllOf(HasSubstr("Broken pipe"), HasSubstr("piped.myxo holds the run at step")));
}

TEST_F(RunResults, ASettingThatHasNoEffectGetsAWarning) {
  write("a.csv", "x,y\n1,1\n");
  write("dot.rle", "x = 1, y = 1\no!");
  write("keyed.toml", "extends = \"model.toml\"\ntimeline.keys = '0 life=5'\ntake.events = '0 set gain=2'");
  for (const auto& [words, warning] : std::initializer_list<std::pair<std::string, const char*>>{
           {"sweep model.toml --load a=a.csv --vary a.count=10,100",
            "--vary a.count=10,100: this has no effect, as the agents of a are loaded from a.csv"},
           {"sweep model.toml --vary tint=1,2", "as only colour rules read it"},
           {"sweep model.toml --set a.density=1 --vary a.count=1,2",
            "--set a.density=1: this has no effect, as a.count is varied"},
           {"sweep dot.rle --repeats 2", "--repeats: every repeat is the same run"},
           {"run model.toml --set IDLE=2", "--set IDLE=2: this has no effect, as no rule reads it"},
           {"run model.toml --set f.drop=2", "as no rule deposits"},
           {"run model.toml --set view.zoom=2", "as it changes only the picture"},
           {"run model.toml --set view.scale=log --save s.toml --force",
            "as it counts only while view.style is plain"},
           {"run model.toml --set a.count=2 --set a.density=1",
            "--set a.count=2: this has no effect, as a.density is set after it"},
           {"run model.toml --load a=a.csv --load a=a.csv", "as a later file is loaded in its place"},
           {"run keyed.toml --set life=2", "as the scene's timeline has keys for life"},
           {"run keyed.toml --set gain=3", "as the scene's take sets gain before the first step"},
           {"run dot.rle --seed 2", "--seed 2: this has no effect, as the world starts from a pattern"},
           {"run life --size 9x9 --set life.soup_size=0.5",
            "as it counts only where life.soup is a disc or a ring"},
           {"--paused run dot.rle", "--paused: this has no effect on `myxo run`"}}) {
    const Outcome outcome =
        myxo(words + (words.starts_with("sweep") ? " -o s.csv --force" : "") + " --steps 0");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr(warning)) << words;
  }
  for (const char* words :
       {"run model.toml --set life=2 --seed 3 --size 9x9 --set a.count=2 --set a.count=3",
        "run model.toml --set tint=2 --set view.zoom=2 --save s.toml --force",
        "sweep model.toml -o s.csv --force --vary a.density=1,2 --vary ends=on,off --repeats 2",
        "sweep life -o s.csv --force --size 9x9 --set life.soup_size=0.5 --vary life.soup=everywhere,disc"}) {
    const Outcome outcome = myxo(std::string(words) + " --steps 0");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, Not(HasSubstr("no effect"))) << words;
  }
}

}  // namespace
}  // namespace myxo::test
