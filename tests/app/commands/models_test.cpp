#include <nlohmann/json.hpp>

#include "sim/scene/scene_copy.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Models : public testing::Test, protected ScratchFolder {
 protected:
  Outcome myxo(std::vector<std::string> words) const {
    words.insert(words.begin(), {"env", "XDG_DATA_HOME=" + path("data").string(), "myxo"});
    return run(words);
  }

  nlohmann::json result_of(std::vector<std::string> words) const {
    words.insert(words.begin(), {"run", "--json"});
    const Outcome outcome = myxo(words);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return nlohmann::json::parse(outcome.output);
  }
};

// The settings that are in force in a scene, after later ones have replaced earlier ones.
std::map<std::string, std::string> settings_of(SceneFile file) {
  std::map<std::string, std::string> settings;
  const std::function<void(const std::string&)> read_table = [&](const std::string& table) {
    for (const auto& [name, place] : file.names_in(table)) {
      settings[table] += name + " ";
      read_table(fmt::format("{}.{}", table, name));
    }
    const Setting* setting = file.take(table);
    if (setting == nullptr) return;
    for (const Value& value : setting->values) settings[table] += to_text(value) + " ";
  };
  for (const char* table : {"title", "about", "how_it_works", "things_to_try", "seed", "phases", "world",
                            "fields", "layers", "globals", "params", "view", "life"})
    read_table(table);
  return settings;
}

TEST_F(Models, ACopyOfEachBuiltInSceneSaysTheSameInTheSameOrder) {
  for (const std::string& name : built_in_scene_names()) {
    for (const bool prefers_cl : {false, true}) {
      const std::vector<SceneText> texts = SceneFile(name, {prefers_cl}).texts();
      const std::vector<CopiedFile> files = copy_scene(texts, path(prefers_cl ? name + "-in-c" : name));
      write_copy(files);
      const std::string& copy = files.front().copy.file;
      EXPECT_EQ(settings_of(SceneFile(copy)), settings_of(SceneFile(name, {prefers_cl}))) << name;
      const std::vector<SceneText> copied = SceneFile(copy).texts();
      // A built-in model that is named in a `use` is not copied.
      ASSERT_EQ(std::ranges::count(copied, false, &SceneText::built_in), files.size()) << name;
      EXPECT_TRUE(!texts.back().is_rules || copied.back().text == texts.back().text) << name;
    }
  }
}

TEST_F(Models, NewMakesACopyThatRunsAsItsSceneDoesAndKeepsItsComments) {
  std::filesystem::create_directory(path("old"));
  write("old/cells.csv", "x,y\n3,4\n20,9\n");
  write("old/base.toml",
        "extends = 'physarum-rivals'\n[breeds.cell]\ncount = 50\n[load]\ncell = 'cells.csv'\n");
  write("old/top.toml",
        "# Über alles.\nextends = 'base.toml'\nworld = {size = [40, 30]}\ntitle = 'Café'  # Beside.\n"
        "[breeds.cell]\ndensity = 0.3\n[params]\n# Above.\nreach = 7\n");
  const Outcome made = myxo({"new", "my $mould", "--from", "old/top.toml"});
  ASSERT_EQ(made.status, 0) << made.errors;
  EXPECT_THAT(read("my $mould.toml"),
              AllOf(HasSubstr("# Über alles.\n"), HasSubstr("title = 'Café'  # Beside.\n"),
                    HasSubstr("# Above.\nvalue = 7\n"), HasSubstr("density = 0.3"), Not(HasSubstr("count =")),
                    Not(HasSubstr("extends"))));
  EXPECT_EQ(result_of({"my $mould.toml", "--steps", "9"})["hash"],
            result_of({"old/top.toml", "--steps", "9"})["hash"]);
}

TEST_F(Models, NewReplacesNothing) {
  write("taken.cl", "mine");
  const Outcome refused = myxo({"new", "taken"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, HasSubstr("taken.cl: already exists"));
  EXPECT_EQ(read("taken.cl"), "mine");
  EXPECT_FALSE(std::filesystem::exists(path("taken.toml")));
}

TEST_F(Models, CheckPassesTheStarterAndFindsAMistakeWithoutRunningAnything) {
  ASSERT_EQ(myxo({"new", "first"}).status, 0);
  write("first.cl",
        read("first.cl") + "void moth_setup(Moth* self, World* w) {\n  while (true) turn(w, self, 1);\n}\n");
  EXPECT_EQ(myxo({"check", "first.toml"}).status, 0);

  write("first.cl", "void moth_step(Moth* self, World* w) {\n  forwards(w, self, 1);\n}\n");
  const Outcome refused = myxo({"check", "first.toml"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, AllOf(HasSubstr("first.cl:2:3: "), HasSubstr("forwards")));

  ASSERT_EQ(myxo({"new", "second.model"}).output, "Made second.model. To run it: myxo second.model\n");
  EXPECT_EQ(result_of({"second.model", "--steps", "3", "--size", "30x20"})["hash"],
            result_of({"starter/moths", "--steps", "3", "--size", "30x20"})["hash"]);
  write("second.model", "breed moth (count = 1) {\n  step { forwrd(1) }\n  colour = 1\n}\n");
  EXPECT_EQ(myxo({"check", "second.model"}).errors,
            R"(myxo: second.model:2:10: nothing is named 'forwrd'. Did you mean 'forward'?
    2 |   step { forwrd(1) }
      |          ^~~~~~
second.model:3:12: this is an int, and a colour is needed
    3 |   colour = 1
      |            ^
)");
}

TEST_F(Models, ARunGoesToItsHaltAndNoFurther) {
  const std::string scene = model("[world]\nsize = [4, 4]\n[fields.heat]\n[globals]\nticks = 0\n",
                                  "void world_step(World* w) {\n  set_global(w, ticks, global(ticks) + 1);\n"
                                  "  if (global(ticks) == 1100) halt(w);\n}\n");
  const nlohmann::json result = result_of({scene});
  EXPECT_EQ(result["step"], 1100);
  EXPECT_EQ(result["halted"], true);
  EXPECT_EQ(result_of({scene, "--steps", "5"})["halted"], false);
  EXPECT_EQ(result_of({scene, "--steps", "2000", "--csv", "log.csv"})["step"], 1100);
  EXPECT_EQ(std::ranges::count(read("log.csv"), '\n'), 1102);
}

}  // namespace
}  // namespace myxo::test
