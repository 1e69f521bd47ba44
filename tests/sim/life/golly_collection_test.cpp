#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "sim/life/formats/pattern_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

constexpr const char* patterns_folder = "/usr/share/golly/Patterns";
constexpr const char* rules_folder = "/usr/share/golly/Rules/";
constexpr std::uint64_t run_length = 100;

// The accepted reasons for refusing a file, as the messages word them.
constexpr std::array reasons{"MCell file",       "zip archive",   "Lua script",   "rule table",
                             "Larger than Life", "Wolfram",       "Klein bottle", "cross-surface",
                             "sphere",           "shifted torus", "too large"};

std::vector<Path> pattern_files() {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(patterns_folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

class GollyCollection : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!is_on_path("bgolly") || !std::filesystem::exists(patterns_folder))
      GTEST_SKIP() << "the golly package is not installed";
  }

  // Returns "matched", "differs", or the reason why the file was refused.
  std::string outcome_of(const Path& file) const {
    life::Pattern start;
    try {
      start = life::read_pattern(file, most_bytes_);
    } catch (const Error& error) {
      const std::string_view message = std::string_view(error.what()).substr(file.string().size());
      const auto reason = std::ranges::find_if(
          reasons, [&](const char* it) { return message.find(it) != std::string_view::npos; });
      return reason != reasons.end() ? *reason : error.what();
    }
    start.cells = {};
    // bgolly's RLE loses the position, so only the cropped cells are compared.
    const life::Cells ours = after_myxo(file);
    return ours == after_golly(file, start) ? "matched" : "differs";
  }

  const bool runs_all_ = std::getenv("MYXO_TEST_WHOLE_COLLECTION") != nullptr;

 private:
  life::Cells after_myxo(const Path& file) const {
    {
      const auto simulation = open_simulation(cpu_device(), scene_of(file));
      simulation->step(run_length);
      simulation->export_to("cells", path("myxo.rle"));
    }
    return life::read_pattern(path("myxo.rle"), 2 * most_bytes_).cells;
  }

  life::Cells after_golly(const Path& file, const life::Pattern& start) const {
    const life::Rule rule = start.rule.value_or(life::Rule::parse("B3/S23"));
    const bool is_macrocell = file.filename().string().find(".mc") != std::string::npos;
    const char* algorithm = rule.has_history  ? "RuleLoader"
                            : rule.states > 2 ? "Generations"
                            : is_macrocell    ? "HashLife"
                                              : "QuickLife";
    const Path output = path(is_macrocell ? "golly.mc" : "golly.rle");
    std::filesystem::remove(output);
    const Outcome outcome = run({"bgolly", "-q", "-q", "-a", algorithm, "-s", rules_folder, "-m",
                                 std::to_string(start.generation + run_length), "-i",
                                 is_macrocell ? "4" : "1", "-o", output, file});
    EXPECT_EQ(outcome.status, 0) << file << outcome.errors;
    return life::read_pattern(output, 2 * most_bytes_).cells;
  }

  const std::uint64_t most_bytes_ = runs_all_ ? 2'500'000'000 : 10'000'000;
};

TEST_F(GollyCollection, EachFileGivesGollysCellsOrIsRefusedForAStatedReason) {
  std::map<std::string, int> counts;
  for (const Path& file : pattern_files()) {
    std::string outcome;
    EXPECT_NO_THROW(outcome = outcome_of(file)) << file;
    EXPECT_THAT(outcome, testing::AnyOf("matched", testing::AnyOfArray(reasons))) << file;
    ++counts[outcome == "too large" && !runs_all_ ? "left out for its size" : outcome];
  }
  for (const auto& [outcome, count] : counts) fmt::print("{:4} {}\n", count, outcome);
  // A reader that refused everything would otherwise pass.
  EXPECT_GE(counts["matched"], 170);
}

}  // namespace
}  // namespace myxo::test
