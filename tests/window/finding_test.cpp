#include <gmock/gmock.h>

#include <set>

#include "app/window/shortcuts.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "tests/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::AllOf;
using testing::HasSubstr;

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

  const auto diagnostics = [&] {
    window.press("ctrl+shift+d");
    EXPECT_TRUE(window.comes_to_rest());
    Child xclip({"xclip", "-out", "-selection", "clipboard"}, screen().name());
    xclip.finish();
    return xclip.output();
  };
  EXPECT_THAT(diagnostics(), AllOf(HasSubstr("Myxo " + std::string(version())), HasSubstr("OpenGL: "),
                                   HasSubstr("Scene: diffusion, 64x64"), HasSubstr("heat.diffusion=0.25")));

  window.click({150, 65});
  window.look_at_rest();
  window.click({330, 180});  // The second picture
  EXPECT_TRUE(
      eventually([&] { return diagnostics().find("Scene: ants-classic") != std::string::npos; }, 120));
}

}  // namespace
}  // namespace myxo::test::window
