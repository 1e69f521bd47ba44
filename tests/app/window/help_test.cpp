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
  screen().act("type ants-classic");
  window.capture_when_idle();
  window.click({130, 200});  // The only picture that is left
  EXPECT_TRUE(eventually([&] { return diagnostics().find("Scene: ants-classic") != std::string::npos; }, 60));
}

TEST_F(Window, TheNotesOfASceneOpenInTheSidebar) {
  const auto height_of_notes = [&](const std::string& notes) {
    const Path model = write("noted.model", "world 8 x 8\nlayer mud\nhow_it_works \"" + notes + "\"\n");
    const DrivenWindow window(screen(), {model, "--paused"}, {700, 900});
    const Screenshot closed = window.capture_when_idle();
    window.click({150, 211});  // With no parameters or fields, this is the first section.
    window.point_away();
    const Screenshot opened = window.capture_when_idle();
    EXPECT_FALSE(opened.changes_from(closed, window.controls()).empty());
    // The chosen tool is the first patch of its colour below the notes.
    return opened.extent_of({126, 230, 207}, {{14, 230}, {60, 820}}).low.y;
  };
  EXPECT_GT(height_of_notes("Mud lies still.\n\nNothing moves it.\n\nIt never dries."),
            height_of_notes("Mud lies still.") + 30);
}

}  // namespace
}  // namespace myxo::test::window
