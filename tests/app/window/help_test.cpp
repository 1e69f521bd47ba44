#include <gmock/gmock.h>

#include <set>

#include "app/window/shortcuts.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "tests/app/window/fixture.hpp"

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

TEST_F(Window, TheShortcutsTheGalleryAndTheDiagnosticsOpen) {
  const DrivenWindow window(screen(), {"diffusion", "--size=64x64", "--paused", "--set=heat.diffusion=0.25"});
  const Screenshot bare = window.capture_when_idle();
  window.press("F1");
  EXPECT_GT(window.capture_when_idle().changes_from(bare, window.world()).size().y, 300);
  window.press("Escape");
  EXPECT_TRUE(window.capture_when_idle().changes_from(bare, window.world()).empty());

  const auto diagnostics = [&] { return diagnostics_of(window); };
  EXPECT_THAT(diagnostics(), AllOf(HasSubstr("Myxo " + std::string(version())), HasSubstr("OpenGL: "),
                                   HasSubstr("Scene: diffusion, 64x64"), HasSubstr("heat.diffusion=0.25")));

  window.click({150, 65});
  EXPECT_FALSE(window.capture_when_idle().changes_from(bare, window.clear_world()).empty());
  window.press("Escape");
  EXPECT_TRUE(window.capture_when_idle().changes_from(bare, window.clear_world()).empty());

  window.click({150, 65});
  window.capture_when_idle();
  window.click({330, 180});  // The second picture
  EXPECT_TRUE(
      eventually([&] { return diagnostics().find("Scene: ants-classic") != std::string::npos; }, 120));
}

}  // namespace
}  // namespace myxo::test::window
