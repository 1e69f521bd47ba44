#include <gmock/gmock.h>

#include <regex>

#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A snapshot holds the window's actual state, whereas a saved scene replays it, so the two can be compared.
class Replay : public Window {
 protected:
  DrivenWindow open(const std::vector<std::string>& arguments) const {
    return {screen(), arguments, {1000, 700}, fake_zenity("echo saved-$(ls | wc -l)")};
  }

  static Path save(const DrivenWindow& window, const std::string& keys) {
    window.becomes_idle();
    const std::size_t count = window.files().size();
    window.press(keys);
    EXPECT_TRUE(eventually([&] { return window.files().size() > count; }));
    window.becomes_idle();
    return window.files().back();
  }

  std::string result_of(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "XDG_DATA_HOME=" + data_.path().string(), "myxo", "run"});
    Child child(arguments, "");
    EXPECT_EQ(child.finish(), 0) << child.errors();
    return child.output();
  }

  std::string world_in(const DrivenWindow& window) const {
    return result_of({save(window, "ctrl+shift+s"), "--steps", "0"});
  }

 private:
  TemporaryFolder data_;
};

TEST_F(Replay, ATakePlayedByHandIsRewoundUndoneKeyedAndRunAgainToTheSameHash) {
  const std::vector<std::string> scene{"physarum", "--size", "96x96"};
  const glm::ivec2 sensor_angle = control_for("sensor_angle=90", scene);
  const DrivenWindow window = open(scene);
  window.press("2");
  window.drag({500, 250}, {800, 400});
  window.drag(sensor_angle, sensor_angle + glm::ivec2(30, 0));
  window.zoom_in({700, 300}, 2);
  window.press("5");
  window.drag({600, 450}, {700, 200});
  window.press("0");
  window.drag({550, 300}, {750, 300});
  window.press("space");
  window.becomes_idle();
  window.press("period period");
  const std::string played = world_in(window);
  const Path take = save(window, "ctrl+s");
  EXPECT_THAT(read_text(take, 1'000'000),
              AllOf(HasSubstr(" draw trail "), HasSubstr(" draw cell "), HasSubstr(" erase "),
                    HasSubstr(" set sensor_angle="), HasSubstr(" view.zoom=")));
  EXPECT_EQ(result_of({take}), played);

  // Undoing a wall two steps later leaves no trace, and nor does rewinding to the start.
  window.press("4");
  window.drag({500, 350}, {800, 350});
  window.press("period period ctrl+z");
  window.becomes_idle();
  window.press("comma comma");
  EXPECT_EQ(world_in(window), played);
  const int scrubber = window.status_line().low.y + 3;
  window.click({DrivenWindow::sidebar_width + 14, scrubber});
  EXPECT_EQ(world_in(window), result_of({take, "--steps", "0"}));

  // This adds a key for the camera, a later one that is dragged, and one for a parameter.
  window.press("k");
  window.becomes_idle();
  const int first_row = window.status_line().low.y - 46;
  window.click({600, first_row - 24});
  window.becomes_idle();
  window.press("k");
  window.drag({600, first_row}, {560, first_row});
  window.click({20, sensor_angle.y + 4});
  const std::string keyed = world_in(window);
  const Path film = save(window, "ctrl+s");
  const std::string text = read_text(film, 1'000'000);
  std::smatch times;
  ASSERT_TRUE(std::regex_search(text, times,
                                std::regex("\n0 +view.zoom.*\n(\\S+) +view.zoom.*\n(\\S+) +sensor_angle")))
      << text;
  EXPECT_LT(std::stod(times[1]), 0.8 * std::stod(times[2]));
  EXPECT_THAT(text, AllOf(HasSubstr(" draw cell "), Not(HasSubstr("set sensor_angle"))));
  const std::string step = keyed.substr(21, keyed.find('\n') - 21);
  EXPECT_EQ(result_of({film, "--steps", step}), keyed) << text;
}

}  // namespace
}  // namespace myxo::test::window
