#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "app/window/shortcuts.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "sim/files/picture.hpp"
#include "sim/scene/scene.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Gallery, EveryBuiltInSceneHasAPictureAndNoneIsLeftOver) {
  std::set<std::string> wanted;
  for (const SceneSummary& scene : built_in_scenes())
    wanted.insert("assets/thumbnails/" + scene.name + ".jpg");
  for (const auto& [path, jpeg] : embedded_files()) {
    if (!path.starts_with("assets/thumbnails/")) continue;
    EXPECT_EQ(wanted.erase(std::string(path)), 1) << path << " is of no scene.";
    const TemporaryFolder folder;
    write_file(folder.path() / "picture.jpg", jpeg);
    const Raster picture = read_picture(folder.path() / "picture.jpg", 0);
    EXPECT_EQ(picture.size, (Size{224, 126})) << path;
    const auto [darkest, brightest] = std::ranges::minmax(picture.values);
    EXPECT_GT(brightest - darkest, 0.25) << path << " shows nothing.";
  }
  EXPECT_THAT(wanted, testing::IsEmpty()) << "Run scripts/thumbnails SCENE.";
}

TEST(Shortcuts, NoKeyHasTwoMeanings) {
  std::set<std::string> taken;
  for (const Shortcut& shortcut : all_shortcuts()) {
    if (shortcut.run == nullptr) continue;
    const std::string keys = replace_all(std::string(shortcut.keys), " or ", "|");
    for (const std::string_view chord : split(keys, '|')) EXPECT_TRUE(taken.emplace(chord).second) << chord;
  }
  EXPECT_THAT(taken, testing::IsSupersetOf({"Space", "F12", "Ctrl Shift V"}));
}

TEST_F(Window, TheSheetTheGalleryAndTheDiagnosticsAreAtHand) {
  const DrivenWindow window(screen(), {"diffusion", "--size=64x64", "--paused", "--set=heat.diffusion=0.25"});
  const Snapshot bare = window.look_at_rest();
  window.press("F1");
  EXPECT_GT(window.look_at_rest().changes_from(bare, window.world()).size().y, 300);
  window.press("Escape");
  EXPECT_TRUE(window.look_at_rest().changes_from(bare, window.world()).empty());

  const auto diagnostics = [&] { return diagnostics_of(window); };
  EXPECT_THAT(diagnostics(), AllOf(HasSubstr("Myxo " + std::string(version())), HasSubstr("OpenGL: "),
                                   HasSubstr("Scene: diffusion, 64x64"), HasSubstr("heat.diffusion=0.25")));

  window.click({150, 65});
  EXPECT_FALSE(window.look_at_rest().changes_from(bare, window.clear_world()).empty());
  window.press("Escape");
  EXPECT_TRUE(window.look_at_rest().changes_from(bare, window.clear_world()).empty());

  window.click({150, 65});
  window.look_at_rest();
  window.click({330, 180});  // The second picture
  EXPECT_TRUE(
      eventually([&] { return diagnostics().find("Scene: ants-classic") != std::string::npos; }, 120));
}

}  // namespace
}  // namespace myxo::test::window
