#include <csignal>

#include "base/text.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

class Typing : public Window {
 protected:
  // The program is stopped meanwhile, so it gets all the input at once, as it does after a slow frame.
  void act_within_one_frame(DrivenWindow& window, const std::string& commands) const {
    kill(window.program().id(), SIGSTOP);
    screen().act(commands);
    kill(window.program().id(), SIGCONT);
  }

  // The text is read from the editor's backup, which exists only while there are unsaved changes.
  std::string text_in_editor(const DrivenWindow& window) const {
    try {
      return read_text(window.data_folder() / "myxo/unsaved/still/still.cl", 1'000'000);
    } catch (const std::exception&) {
      return read_text(rules_file_, 1000);
    }
  }

  testing::AssertionResult eventually_holds(const DrivenWindow& window, const std::string& text) const {
    if (eventually([&] { return text_in_editor(window) == text; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "The editor holds:\n" << first_bytes(text_in_editor(window), 500);
  }

  const std::string rules_ = "// one 🐜\n// two\nvoid mote_step(Mote* self, World* w) {}\n";
  const Path rules_file_ = write("still.cl", rules_);
};

TEST_F(Typing, TheEditorIndentsUndoesByWordsAndLosesNoText) {
  DrivenWindow window(screen(), still_scene({"--paused"}), {1100, 500});
  act_within_one_frame(window, "key ctrl+e shift+Down shift+Down Tab Tab shift+Tab");
  const std::string indented = replace_all(rules_, "//", "  //");
  ASSERT_TRUE(eventually_holds(window, indented));

  std::string typed;
  for (const char letter : {'a', 'b', 'c', 'd', 'e'}) typed += std::string(28, letter) + ",";
  window.press("ctrl+End");
  screen().act("type --delay 1 " + typed);
  ASSERT_TRUE(eventually_holds(window, indented + typed));
  window.press("ctrl+z");
  EXPECT_TRUE(eventually_holds(window, indented + typed.substr(0, 4 * 29)));
  // The history outlasts Esc, closing the panel, and a visit to the scene file's tab.
  window.press("Escape ctrl+e");
  ASSERT_TRUE(window.becomes_idle());
  window.press("ctrl+e");
  for (const int tab : {780, 700}) window.click({tab, 24});
  window.press("--repeat 7 ctrl+z");
  EXPECT_TRUE(eventually_holds(window, rules_));
  window.press("ctrl+shift+z ctrl+y ctrl+y ctrl+y ctrl+y ctrl+y ctrl+y ctrl+y");
  ASSERT_TRUE(eventually_holds(window, indented + typed));

  const auto paste_over_all = [&](const std::string& text) {
    const Child owner({"xclip", "-quiet", "-selection", "clipboard", write("clipboard", text)},
                      screen().name());
    EXPECT_TRUE(eventually([&] { return !screen().clipboard().empty(); }));
    window.press("ctrl+a ctrl+v");
    EXPECT_TRUE(
        eventually([&] { return shows_alert(window) || text_in_editor(window) != indented + typed; }));
  };
  std::string long_text;
  for (int line = 0; line < 2000; ++line) long_text += "\t// é\r\n";
  paste_over_all(long_text);
  EXPECT_TRUE(eventually_holds(window, replace_all(long_text, "\r", "")));
  // The clipboard has lost its owner, so this pastes nothing and erases nothing.
  window.press("ctrl+a ctrl+v ctrl+z");
  ASSERT_TRUE(eventually_holds(window, indented + typed));
  paste_over_all(std::string(1'000'001, 'x'));
  EXPECT_TRUE(shows_alert(window));
  EXPECT_EQ(text_in_editor(window), indented + typed);

  // A drag selects what it passes, even if its end and its release come together.
  const int second_line = 80;
  window.drag({1050, second_line - 16}, {1050, second_line});
  window.press("ctrl+x");
  EXPECT_TRUE(eventually_holds(window, replace_all(indented, "\n  // two", "") + typed));
  window.press("ctrl+v");
  EXPECT_TRUE(eventually_holds(window, indented + typed));

  // The window is told to close while most of these keys still wait for a frame.
  act_within_one_frame(window, "key ctrl+End type last-words");
  kill(window.program().id(), SIGTERM);
  ASSERT_EQ(window.program().finish(), 0);
  EXPECT_EQ(text_in_editor(window), indented + typed + "last-words");
}

// ImGui's back end asks for the modifiers that are held now, and not for those that went with the key.
TEST_F(Typing, AFieldGetsEveryKeyWithItsCtrlAndShiftAfterASlowFrame) {
  const glm::ivec2 seed_field = control_for("seed=2");
  DrivenWindow window(screen(), still_scene({"--paused"}));
  window.click(seed_field);
  screen().clear_clipboard();
  act_within_one_frame(window, "key 1 2 3 4 shift+Left shift+Left ctrl+c");
  EXPECT_TRUE(eventually([&] { return screen().clipboard() == "34"; }));
}

}  // namespace
}  // namespace myxo::test::window
