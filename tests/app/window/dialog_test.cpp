#include <gmock/gmock.h>

#include "base/process.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

class Dialog : public Window {};

TEST_F(Dialog, TheWindowRunsOnWhileItIsOpenAndThenOpensTheChosenFile) {
  const Path chosen =
      write("a $(b) c.toml", "extends = 'diffusion'\nworld.size = [200, 200]\nview.lock_levels = true\n");
  const Screenshot expected = DrivenWindow(screen(), {chosen, "--paused"}).capture_when_idle();

  const Path answer = chosen.parent_path() / "answer";
  const Path folder =
      fake_zenity(fmt::format(R"(echo "$1" >asked; until cat '{}'; do sleep 0.1; done)", answer.string()));
  const DrivenWindow window(screen(), moving_scene(), expected.size, folder);
  window.press("ctrl+o");
  ASSERT_TRUE(eventually([&] { return window.files().size() == 1; }));
  EXPECT_TRUE(window.keeps_moving());
  EXPECT_EQ(read_text(window.files().front(), 100), "--file-selection\n");

  window.press("space");
  write("answer", chosen.string() + "\n");
  EXPECT_TRUE(eventually([&] { return window.capture().changes_from(expected, window.world()).empty(); }));
}

TEST_F(Dialog, CancellingIsSilentAndAFailureIsNot) {
  const DrivenWindow window(screen(), still_scene({"--paused"}), {900, 700},
                            fake_zenity("touch asked; exit 1"));
  window.press("ctrl+o");
  ASSERT_TRUE(eventually([&] { return window.files().size() == 1; }));
  ASSERT_TRUE(window.becomes_idle());
  EXPECT_FALSE(shows_alert(window));

  fake_zenity("exit 255");
  window.press("ctrl+o");
  EXPECT_TRUE(eventually([&] { return shows_alert(window); }));
}

TEST_F(Dialog, TheOfferedNameAndFolderReachEveryVersionOfZenity) {
  const Path asked = write("asked", "");
  const Path chosen = asked.parent_path() / "my run.toml";
  const DrivenWindow window(
      screen(), still_scene({"--paused"}), {900, 700},
      fake_zenity(fmt::format(R"(printf '%s\n' "$@" >>'{}'; echo '{}')", asked.string(), chosen.string())));
  const auto is_given = [&](const std::string& argument) {
    return eventually([&] { return read_text(asked, 10'000).find(argument + "\n") != std::string::npos; });
  };
  window.press("ctrl+s");
  EXPECT_TRUE(is_given("--title=Save the scene (suggested name: still.toml)"));
  EXPECT_TRUE(is_given("--filename=" + (window.folder() / "still.toml").string()));
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(chosen); }));
  window.press("ctrl+o");
  EXPECT_TRUE(is_given("--filename=" + chosen.string()));
}

TEST(Process, AMissingProgramIsNamedWithTheAdvice) {
  EXPECT_THAT([] { Process({"myxo-absent"}, "Install it."); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::AllOf(testing::HasSubstr("myxo-absent"), testing::EndsWith("Install it."))));
}

}  // namespace
}  // namespace myxo::test::window
