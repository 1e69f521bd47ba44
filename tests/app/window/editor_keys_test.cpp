#include "base/text.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

TEST_F(Window, ASystemIsSearchedCompletedMendedAndRunToItsAnswer) {
  const Path system = write("egg.pli", R"(@model<membrane_division>
def main() {
  @mu = [ [egg]'cell ]'skin;
  [egg]'cell --> [daughter] [];
  [egg --> #]'skin;
})");
  const DrivenWindow window(screen(), {system, "--paused", "--set", "view.style=plain"}, {1100, 500});
  const auto shows = [&](glm::ivec3 colour, const Box& box) {
    return !window.capture().extent_of(colour, box).empty();
  };
  const auto marks_mistake = [&] { return shows({255, 92, 92}, {{665, 50}, {1100, 400}}); };

  window.press("ctrl+e ctrl+h e g g Tab o v u m ctrl+Return Escape");
  window.press("ctrl+g 5 Return ctrl+slash");
  window.press("ctrl+f bracketright semicolon Escape Left ctrl+m Right d a u Return comma");
  ASSERT_TRUE(eventually(marks_mistake));
  // The mistake is found at the bracket that follows the comma.
  window.press("ctrl+Home F8 BackSpace");
  EXPECT_TRUE(eventually([&] { return !marks_mistake(); }));

  // The pointer rests on `def`.
  const Screenshot unhelped = window.capture_when_idle();
  window.point_at({720, 80});
  EXPECT_TRUE(eventually(
      [&] { return !window.capture().changes_from(unhelped, {{740, 100}, {1100, 200}}).empty(); }));
  window.point_away();

  window.press("ctrl+s");
  const std::string expected = R"(@model<membrane_division>
def main() {
  @mu = [ [ovum]'cell ]'skin;
  [ovum]'cell --> [daughter] [daughter];
  // [ovum --> #]'skin;
})";
  ASSERT_TRUE(eventually([&] { return read_text(system, 1000) == expected; })) << read_text(system, 1000);

  window.press("ctrl+e");
  ASSERT_TRUE(window.becomes_idle());
  window.press("Tab");
  // Only the answer has text of this colour while the panels are hidden.
  const auto shows_answer = [&] { return shows({232, 235, 241}, {{300, 420}, {800, 500}}); };
  ASSERT_TRUE(window.becomes_idle());
  EXPECT_FALSE(shows_answer());
  window.press("h");
  EXPECT_TRUE(eventually(shows_answer));
  window.press("comma");
  EXPECT_TRUE(eventually([&] { return !shows_answer(); }));
}

}  // namespace
}  // namespace myxo::test::window
