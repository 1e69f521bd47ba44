#include "studio/run.hpp"
#include "studio/saving/saved_scene.hpp"
#include "tests/sim/agents/language/model_text.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

TEST(Notes, EveryBuiltInSceneHasThem) {
  std::vector<std::string> names = built_in_scene_names();
  names.emplace_back("starter/moths");
  for (const std::string& name : names) {
    SceneFile file(name);
    EXPECT_NE(file.take_text("about"), "") << name;
    for (const char* key : note_keys) EXPECT_NE(file.note(key), "") << key << " of " << name;
  }
}

TEST(Notes, AreInheritedOneByOneAndKeepTheirParagraphs) {
  const ScratchFolder scratch;
  scratch.write("base.model", "layer mud\nhow_it_works \"One\n  line.\n\n  Two.\"\nTHINGS_TO_TRY = \"Old.\"");
  const SceneFile preset(scratch.write("preset.toml", "extends = 'base.model'\nthings_to_try = 'New %s.'"));
  EXPECT_EQ(preset.note("how_it_works"), "One line.\n\nTwo.");
  EXPECT_EQ(preset.note("things_to_try"), "New %s.");
}

TEST(Notes, MustBeTextsAtTheTopOfTheFile) {
  const ModelText model;
  EXPECT_THAT(model.mistakes_in("layer mud\nhow_it_works 3"), HasSubstr("a text in quotation marks"));
  EXPECT_THAT(model.mistakes_in("layer mud\nthing_to_try \"a\""), HasSubstr("Did you mean 'things_to_try'?"));
  const auto refusal = [&](const char* text) {
    return error_from([&] { open_simulation(cpu_device(), {model.write("a.toml", text)}); });
  };
  EXPECT_THAT(refusal("how_it_works = 3\n[life]"), HasSubstr("a.toml:1:"));
  EXPECT_THAT(refusal("[life]\nhow_it_works = 'a'"), HasSubstr("at the top of the file"));
}

TEST(Notes, LeaveTheirWordsFreeAsNames) {
  EXPECT_EQ(ModelText().mistakes_in("param things_to_try = 1\nbreed how_it_works\n"
                                    "how_it_works { step { forward(things_to_try) } }"),
            no_mistakes);
}

TEST(Notes, SurviveSavingInEveryKindOfScene) {
  const ScratchFolder scratch;
  for (const std::string base : {"diffusion", "life-gun", "membranes-queens"}) {
    const std::string scene =
        scratch.write("own.toml", "extends = '" + base + "'\nthings_to_try = '''\nA \"b\".\n\nC.'''");
    const std::string inherited = SceneFile(base).note("how_it_works");
    myxo::Run run(cpu_device(), {scene});
    for (const std::string& name : {base + ".toml", base + ".myxo"}) {
      save_run(run, scratch.path(name));
      const Scene saved{scratch.path(name)};
      const SceneFile file((is_packed(saved) ? unpack(saved, scratch.path("unpacked")) : saved).name);
      EXPECT_EQ(file.note("things_to_try"), "A \"b\".\n\nC.") << name;
      EXPECT_EQ(file.note("how_it_works"), inherited) << name;
    }
  }
}

}  // namespace
}  // namespace myxo::test
