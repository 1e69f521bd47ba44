// How a scene marks the parameters that the window shows first, and the advice for a wrong name.

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "sim/scene/scene_copy.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/run.hpp"
#include "studio/saving/saved_scene.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class MainParameters : public testing::Test, protected ScratchFolder {
 protected:
  static std::vector<std::string> main_of(const Scene& scene) {
    return make_simulation(cpu_device(), scene)->parameters().main();
  }

  // The marks are the same in a saved scene, a snapshot and a copy.
  void expect_kept(const std::string& scene) const {
    const std::vector<std::string> marks = main_of({scene});
    myxo::Run run(cpu_device(), {scene});
    const TemporaryFolder folder;
    save_run(run, folder.path() / "saved.toml");
    save_run(run, folder.path() / "saved.myxo");
    write_copy(copy_scene(SceneSource({scene}).texts(), folder.path() / "copy"));
    EXPECT_EQ(main_of({folder.path() / "saved.toml"}), marks);
    EXPECT_EQ(main_of(unpack({folder.path() / "saved.myxo"}, folder.path())), marks);
    EXPECT_EQ(main_of({folder.path() / "copy.toml"}), marks);
  }
};

TEST_F(MainParameters, TheyAreInheritedReplacedKeptAndListed) {
  const std::string heir = write("heir.toml", "extends = 'life'\nworld.size = [16, 16]\n");
  EXPECT_THAT(main_of({heir}), ElementsAre("life.rule", "life.density", "life.soup"));
  expect_kept(heir);
  // A pattern takes the place of the soup and of its parameters.
  EXPECT_THAT(main_of({write("cell.toml", "extends = 'life'\nlife.cells = 'o!'\n")}),
              ElementsAre("life.rule"));

  const std::string own = write("own.toml", "extends = 'heir.toml'\nmain = ['World.Edges', 'view.glow']\n");
  EXPECT_THAT(main_of({own}), ElementsAre("world.edges", "view.glow"));
  expect_kept(own);
  EXPECT_THAT(run({"myxo", "list", own}).output, HasSubstr("Main parameters: world.edges, view.glow\n"));
}

TEST_F(MainParameters, ASceneThatNamesAnotherPSystemDoesNotInheritThem) {
  write("egg.pli", "@model<membrane_division>\ndef main() { @mu = []'skin; @ms(skin) = a; [a --> b]'skin; }");
  const std::string other = write("other.toml", "extends = 'membranes-pond'\nmembranes.file = 'egg.pli'\n");
  EXPECT_THAT(main_of({other}), IsEmpty());
  expect_kept(other);
  expect_kept("membranes-pond");
}

TEST_F(MainParameters, AWrongNameIsRefusedAtItsLine) {
  const auto refusal = [&](const std::string& line) {
    return error_from([&] { main_of({write("bad.toml", "extends = 'physarum'\n" + line)}); });
  };
  EXPECT_THAT(refusal("main = ['raech']"),
              HasSubstr("bad.toml:2: there is no parameter 'raech'. Did you mean 'reach'?"));
  EXPECT_THAT(refusal("main = ['reach', 'Reach']"), HasSubstr("bad.toml:2: main names reach twice"));
  EXPECT_THAT(refusal("main = 'reach'"), HasSubstr("bad.toml:2: main must be a list"));
  EXPECT_THAT(refusal("[view]\nmain = ['reach']"), HasSubstr("Put main at the top"));
}

}  // namespace
}  // namespace myxo::test
