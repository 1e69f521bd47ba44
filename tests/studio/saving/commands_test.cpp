// `--save` and `--trust`, and what a user's disk can do to them.

#include <unistd.h>

#include "base/text.hpp"
#include "sim/files/picture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

constexpr const char* bugs = R"(
rules = "bugs.cl"
world.size = [13, 9]
fields.scent = { drop = 1.0, diffusion = 0.3 }
layers.mud = {}
globals.born = 0
breeds.bug = { count = 20, state = { food = 0.0, meals = 0, old = false } }
params.map = { type = "image", value = "a map.png" }
params.pace.value = 0.7
load.walls = "walls.png"
take.last_step = 9
take.events = '''
3 set pace=1.5
5 set map=other.png
8 draw mud 4,4 radius=2
'''
)";

constexpr const char* bug_rules = R"(
void bug_step(Bug* self, World* w) {
  self->food += channels(picture_at(w, param(map), 0.5, 0.5)).x;
  self->old = ++self->meals > 3;
  turn(w, self, 40 * random(w));
  forward(w, self, param(pace));
  deposit(w, scent, self, self->food);
  if (chance(w, 0.1)) {
    hatch(w, self, 1);
    add_to_global(w, born, 1);
  }
  if (self->old && chance(w, 0.1)) die(w, self);
}
)";

class Saving : public testing::Test, protected ScratchFolder {
 protected:
  // `before` is shell code that runs before the program.
  Outcome myxo(std::vector<std::string> words, const std::string& before = "") const {
    words.insert(words.begin(), {"env", "XDG_DATA_HOME=" + path("data").string(), "sh", "-c",
                                 before + R"(exec myxo run "$@")", "sh"});
    return run(words);
  }

  // The lines with the step and the hash.
  std::string end_of(const std::vector<std::string>& words) const {
    const Outcome outcome = myxo(words);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output.substr(0, outcome.output.find("device"));
  }

  void expect_refusal(const Outcome& outcome, int status, const std::string& cause) const {
    EXPECT_EQ(outcome.status, status) << cause;
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
  }
};

TEST_F(Saving, ASnapshotNeedsNoOtherFileAndItsOwnRulesNeedTrust) {
  std::filesystem::create_directory(path("model"));
  write("model/bugs.toml", bugs);
  write("model/bugs.cl", bug_rules);
  write_grey_png(path("model/a map.png"), {{1, 1}, {0.3}});
  write_grey_png(path("model/other.png"), {{1, 1}, {0.9}});
  write_grey_png(path("model/walls.png"), {{3, 3}, {1, 1, 1, 1, 0, 1, 1, 1, 1}});
  const std::string unbroken = end_of({"model/bugs.toml", "--steps", "20"});
  end_of({"model/bugs.toml", "--steps", "4", "--save", "early.myxo"});
  std::filesystem::remove_all(path("model"));

  expect_refusal(myxo({"early.myxo"}), 2, "Add --trust");
  end_of({"early.myxo", "--trust", "--steps", "3", "--save", "late.myxo"});
  EXPECT_EQ(end_of({"late.myxo", "--trust", "--steps", "13", "--save", "again.toml"}), unbroken);
  EXPECT_EQ(end_of({"again.toml"}), unbroken);
}

TEST_F(Saving, ASnapshotTakesLiveSettingsFromWhereItStandsAndNoOthers) {
  const std::string name = "-l'\u00e9t\u00e9 $(x).myxo";
  end_of({"life", "--size", "40x30", "--steps", "5", "--save", name});
  write("turning.toml", "extends = 'life'\nworld.size = [40, 30]\ntake.events = '5 set life.rule=B2/S'");
  const std::string turned = end_of({"turning.toml", "--steps", "9"});
  EXPECT_EQ(end_of({"--set", "life.rule=B2/S", "--steps", "4", "--save", "then.toml", "--", name}), turned);
  EXPECT_EQ(end_of({"then.toml"}), turned);
  expect_refusal(myxo({"./" + name, "--seed", "2"}), 2, "seed counts only at the start");
}

TEST_F(Saving, NoFaultCostsTheEarlierFile) {
  const std::vector<std::string> large{"life", "--size", "8192x8192", "--steps",
                                       "0",    "--save", "kept.myxo", "--force"};
  end_of({"life", "--steps", "0", "--save", "kept.myxo"});
  const std::string kept = read("kept.myxo");
  const auto drafts = [&] {
    return std::ranges::count_if(std::filesystem::directory_iterator(path("")),
                                 [](const Path& file) { return file.extension() == ".part"; });
  };

  expect_refusal(myxo({"life", "--save", "kept.myxo"}), 2, "Add --force");
  expect_refusal(myxo({"life", "--save", "kept.rle"}), 2, ".myxo");
  expect_refusal(myxo({"life", "--save", "absent/kept.myxo"}), 2, "folder does not exist");
  // Not even root can make a file there.
  expect_refusal(myxo({"life", "--steps", "1e14", "--save", "/proc/kept.myxo"}), 1, "cannot write");
  std::filesystem::create_symlink("/dev/full", path("full.myxo"));
  expect_refusal(myxo({"life", "--steps", "0", "--save", "full.myxo"}), 1, "No space left");

  // A limit on a file's size fails the write halfway or, if its signal is let through, kills the program
  // there.
  expect_refusal(myxo(large, "ulimit -f 8000; trap '' XFSZ; "), 1, "cannot write kept.myxo");
  EXPECT_EQ(drafts(), 0);
  EXPECT_NE(myxo(large, "ulimit -c 0; ulimit -f 8000; ").status, 0);
  EXPECT_TRUE(read("kept.myxo") == kept);
}

}  // namespace
}  // namespace myxo::test
