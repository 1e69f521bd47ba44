// Reads every sample as other editors would save it, and in another locale.

#include <locale>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/agents/language/emit/launcher.hpp"
#include "studio/saving/run_description.hpp"
#include "studio/script/script.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

// Turkish has a decimal comma, and its I is not the capital of its i.
constexpr const char* turkish = "tr_TR";

class Variations : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists("/usr/share/i18n/locales/tr_TR"))
      GTEST_SKIP() << "locales is not installed.";
    ASSERT_EQ(run({"localedef", "-i", turkish, "-f", "ISO-8859-9", path(turkish)}).status, 0);
  }

  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

  // Myxo never sets the locale, but the libraries under its window do.
  void move_to_turkey() const {
    setenv("LOCPATH", path("").c_str(), 1);
    std::locale::global(std::locale(turkish));
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  }

  // Copies the built-in files, and returns all that is read from each scene among them.
  std::vector<std::string> readings(const std::string& folder, const std::string& start,
                                    std::string_view line_end) const {
    for (const EmbeddedFile& file : embedded_files()) {
      if (!file.path.starts_with("assets/") || file.path.ends_with(".jpg")) continue;
      const std::string name = Path(folder) / file.path;
      std::filesystem::create_directories(path(name).parent_path());
      write(name, start + replace_all(std::string(embedded(file.path)), "\n", line_end));
    }
    std::vector<std::string> all;
    for (const std::string& name : built_in_scene_names())
      all.push_back(reading(path(folder) / SceneFile(name).place().file));
    return all;
  }

  std::string reading(const Path& toml) const {
    const auto world = make_simulation(*device_, {toml});
    const Script script = read_script(*world);
    std::string text = scene_text(RunDescription::of_settings(*world), BuiltIns::copy, &NamedFile::name) +
                       to_toml(script.timeline) + to_toml(script.take);
    if (SceneFile file(toml); main_rules(file.texts()) != nullptr) {
      Parameters parameters;
      text += agents::whole_source(agents::Model(file, parameters)).text();
    }
    return text;
  }

 private:
  std::shared_ptr<Device> device_ = fuzz::small_device(fuzz::Kernels::idle);
};

TEST_F(Variations, EverySceneGivesTheSameValuesAndKernels) {
  const std::vector<std::string> clean = readings("plain", "", "\n");
  const std::vector<std::string> from_windows = readings("mes modèles d'été", "\xEF\xBB\xBF", "\r\n");
  for (std::size_t i = 0; i < clean.size(); ++i) ASSERT_EQ(from_windows[i], clean[i]);
  move_to_turkey();
  EXPECT_TRUE(readings("İstanbul", "", "\r") == clean);
  EXPECT_EQ(
      reading(
          write("case.model", "BREED Insect (DENSITY = 0.5) {\n\n  STEP { IF ID > 1 { Forward(PI) } }\n}")),
      reading(write("case.model", "breed insect (density = 0.5) { step { if id > 1 { forward(pi) } } }\n")));
  EXPECT_EQ(reading(model("[BREEDS.INSECT]\nDENSITY = 0.5", "void insect_step(Insect* self, World* w) {}")),
            reading(model("[breeds.insect]\ndensity = 0.5", "void insect_step(Insect* self, World* w) {}")));
}

TEST_F(Variations, EveryReaderTakesItsSamplesInAnotherLocale) {
  move_to_turkey();
  for (const auto make : {fuzz::patterns, fuzz::life_rules, fuzz::plingua, fuzz::agent_tables,
                          fuzz::patterns_in_3d, fuzz::scripts}) {
    const fuzz::Target target = make();
    for (const std::string& seed : target.seeds) EXPECT_TRUE(target.read(seed)) << seed;
  }
}

TEST_F(Variations, CommandsWriteTheSameBytesInAnotherLocale) {
  if (!is_on_path("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed.";
  const auto outputs = [&](const std::string& locale, const std::string& name) {
    const auto myxo = [&](std::vector<std::string> words) {
      words.insert(words.begin(), {"env", "LOCPATH=" + path("").string(), "LC_ALL=" + locale, "myxo"});
      const Outcome outcome = run(words);
      EXPECT_EQ(outcome.status, 0) << outcome.errors;
      return outcome.output;
    };
    std::string all =
        myxo({"run", "physarum-classic", "--size", "30x20", "--set", "reach=2.5", "--steps", "3", "--json",
              "--csv", name + ".csv", "--export", "cell=" + name + " cells.csv", "--save", name + ".toml"});
    for (const char* ending : {".csv", " cells.csv", ".toml"}) all += read(name + ending);
    myxo({"record", name + ".toml", "-o", name + ".mp4", "--frames", "3", "--resolution", "64x48",
          "--steps-per-frame", "1.5"});
    return all + read(name + ".mp4");
  };
  EXPECT_TRUE(outputs(turkish, "un été") == outputs("C", "plain"));
}

}  // namespace
}  // namespace myxo::test
