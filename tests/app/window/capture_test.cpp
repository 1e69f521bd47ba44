#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/app/window/fixture.hpp"
#include "tests/support/sounds.hpp"

namespace myxo::test::window {
namespace {

using testing::MatchesRegex;

// The menu of outputs, which stays open until a click falls elsewhere.
class OutputMenu {
 public:
  explicit OutputMenu(const DrivenWindow& window) : window_(window) {
    const Screenshot closed = window.capture();
    window.click({220, window.sidebar().high.y - 26});
    // The menu's left edge lies in the sidebar's margin, where nothing else changes.
    const Box margin{{8, 100}, {13, window.sidebar().high.y}};
    EXPECT_TRUE(
        eventually([&] { return (box_ = window.capture().changes_from(closed, margin)).size().y > 150; }));
  }

  // `fraction` is how far along its row the choice lies.
  void choose(int row, double fraction) const {
    window_.click({138 + static_cast<int>(296 * fraction), box_.low.y + 25 + (33 * row)});
  }
  void render() const { window_.click({220, box_.low.y + 262}); }
  void close() const { window_.click({2, 2}); }

 private:
  const DrivenWindow& window_;
  Box box_;
};

TEST_F(Window, ScreenshotsHoldThePixelsOnShowAndNeverOverwrite) {
  const DrivenWindow window(screen(), moving_scene({"--paused"}));
  const Screenshot shown = window.capture_when_idle();
  window.press("s F12 s");
  ASSERT_TRUE(window.becomes_idle());
  ASSERT_EQ(window.files().size(), 3);
  const Path file = window.files().front();
  EXPECT_THAT(file.filename().string(), MatchesRegex("myxo-[0-9]{8}-[0-9]{6}(-[23])?\\.png"));

  const Screenshot saved = Screenshot::of_file(file);
  ASSERT_EQ(saved.size, window.world().size());
  int worst = 0;
  for (int y = 0; y < saved.size.y; y += 3) {
    for (int x = 0; x < saved.size.x; x += 3) {
      worst = std::max(worst, contrast(saved.at({x, y}), shown.at(window.world().low + glm::ivec2(x, y))));
    }
  }
  EXPECT_LE(worst, 1);
}

TEST_F(Window, TheRecordButtonWritesNumberedPicturesOfOneSize) {
  DrivenWindow window(screen(), moving_scene());
  const glm::ivec2 first_size = window.world().size();
  const OutputMenu menu(window);
  menu.choose(0, 0.9);  // PNGs
  menu.close();
  window.click({80, window.sidebar().high.y - 26});  // TrustRecord
  ASSERT_TRUE(eventually([&] { return shows_alert(window); }));
  ASSERT_EQ(window.files().size(), 1);
  const Path folder = window.files().front();
  const auto frame = [&](std::ptrdiff_t number) { return folder / fmt::format("frame-{:05}.png", number); };
  const auto count = [&] { return std::distance(std::filesystem::directory_iterator(folder), {}); };

  window.resize({1100, 500});
  const std::ptrdiff_t last = count() + 4;
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(frame(last)); }));
  window.press("v");
  ASSERT_TRUE(eventually([&] { return !shows_alert(window); }));
  const Screenshot first = Screenshot::of_file(frame(1));
  const Screenshot later = Screenshot::of_file(frame(last));
  ASSERT_EQ(first.size, first_size);
  ASSERT_EQ(later.size, first_size);
  EXPECT_FALSE(later.changes_from(first, {{0, 0}, first_size}).empty());
}

TEST_F(Window, TheOutputFrameIsShownAndRecordedAtItsOwnSize) {
  const DrivenWindow window(screen(), moving_scene({"--paused"}));
  window.capture_when_idle();
  const OutputMenu menu(window);
  menu.choose(0, 0.9);   // PNGs
  menu.choose(1, 0.9);   // 9:16
  menu.choose(2, 0.25);  // 480p
  menu.close();
  const Screenshot shown = window.capture_when_idle();
  const glm::ivec3 surround(33, 36, 43);
  const glm::ivec2 middle = window.world().middle();
  const int half_width = window.world().size().y * 9 / 32;
  for (const int side : {-1, 1}) {
    EXPECT_LE(contrast(shown.at({middle.x + (side * (half_width + 2)), 5}), surround), 1);
    EXPECT_GT(contrast(shown.at({middle.x + (side * (half_width - 2)), 5}), surround), 5);
  }

  window.press("v");
  ASSERT_TRUE(eventually([&] { return !window.files().empty(); }));
  const Path frame = window.files().front() / "frame-00001.png";
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(frame); }));
  window.press("v");
  const Screenshot recorded = Screenshot::of_file(frame);
  ASSERT_EQ(recorded.size, glm::ivec2(480, 854));
  EXPECT_GT(recorded.brightness({{0, 0}, recorded.size}), 1);
}

TEST_F(Window, ARenderReplaysAStrokeAndCanBeCancelled) {
  const Path scene =
      write("long.toml", "extends = 'still.toml'\n[timeline]\nlength = 3600\nkeys = '0 view.zoom=1'\n");
  DrivenWindow window(screen(), {scene, "--paused"});
  const glm::ivec2 spot = window.world().middle();
  const glm::ivec3 bare = window.capture_when_idle().at(spot);
  window.press(wall_brush);
  window.drag(spot - glm::ivec2(40, 0), spot + glm::ivec2(40, 0));
  window.point_away();
  const Screenshot shown = window.capture_when_idle();
  ASSERT_GT(contrast(shown.at(spot), bare), 20);

  const OutputMenu menu(window);
  menu.choose(0, 0.9);  // PNGs
  menu.render();
  const auto frame = [&](int number) {
    return window.files().at(0) / fmt::format("frame-{:05}.png", number);
  };
  ASSERT_TRUE(eventually([&] { return !window.files().empty() && std::filesystem::exists(frame(2)); }, 120));
  // The render is given the exact device, and not only its kind.
  const std::string parent = std::to_string(window.program().id());
  EXPECT_EQ(Child({"pgrep", "--parent", parent, "--full", "device=(cuda|opencl):[0-9]"}, "").finish(), 0);
  window.click({window.world().high.x - 56, 34});  // Cancel
  ASSERT_TRUE(eventually([&] { return shows_note(window); }));

  const auto count = std::distance(std::filesystem::directory_iterator(window.files().at(0)), {});
  const Screenshot last = Screenshot::of_file(frame(static_cast<int>(count)));
  ASSERT_EQ(last.size.x, window.world().size().x);
  EXPECT_LE(contrast(last.at(last.size / 2), shown.at(spot)), 1);
  EXPECT_LE(contrast(last.at((last.size / 2) + glm::ivec2(150, 0)), bare), 1);
}

TEST_F(Window, ALoopWithATitleAndMusicIsMadeByHandAndThenShown) {
  if (!is_on_path("ffmpeg") || !is_on_path("ffprobe")) GTEST_SKIP() << "There is no ffmpeg.";
  const Path song = write("drums.wav", wav_of(drum_at, 4));
  const Path programs =
      fake_zenity(fmt::format("case \"$*\" in *music*) echo {};; *) echo mine;; esac", song.string()));
  const Path opened = programs / "opened";
  std::filesystem::permissions(write("xdg-open", "#!/bin/sh\necho \"$1\" > " + opened.string()),
                               std::filesystem::perms::owner_all);
  DrivenWindow window(screen(), still_scene({"--paused"}), {1000, 700}, programs);
  const auto click = [&](glm::ivec2 place) {
    window.click(place);
    window.becomes_idle();
  };
  const int foot = window.status_line().low.y;
  window.press("ctrl+t");
  window.becomes_idle();
  click({748, foot - 102});  // Music
  const Box waveform{{500, foot - 56}, {940, foot - 36}};
  ASSERT_TRUE(
      eventually([&] { return window.capture().extent_of({176, 183, 197}, waveform).size().x > 300; }));
  click({20, 142});          // The playback speed's diamond
  click({80, 282});          // Follow the beats
  click({718, foot - 132});  // Title
  screen().act("type HI%s{}");
  window.press("Return");
  window.becomes_idle();

  // The title is dragged to the top of the picture, and its end to the end of the film.
  const Box picture{window.world().low, {window.world().high.x, foot - 190}};
  const auto words = [&] { return window.capture_when_idle().extent_of({255, 255, 255}, picture); };
  const glm::ivec2 first_place = words().middle();
  window.drag(first_place, {first_place.x, 120});
  window.becomes_idle();
  window.drag({832, foot - 70}, {946, foot - 70});
  window.point_away();
  const Box shown = words();
  EXPECT_NEAR(shown.middle().y, 120, 3);
  window.press("ctrl+s");
  ASSERT_TRUE(eventually([&] { return window.files().size() == 1; }));
  EXPECT_THAT(read_text(window.files()[0], 100'000),
              testing::AllOf(testing::HasSubstr("\n0 4 \"HI%s{}\" x=0.5 "),
                             testing::HasSubstr("\nview.speed beats 1 2\n")));

  const OutputMenu menu(window);
  menu.choose(3, 0.1);  // 15 frames a second
  menu.choose(4, 0.9);  // Another length
  screen().act("type 0.8");
  window.press("Return");
  menu.choose(5, 0.05);  // Loop
  menu.render();
  const auto check_film = [&](std::size_t number) {
    const Box tick{{610, 24}, {636, 44}};
    ASSERT_TRUE(eventually([&] { return !window.capture().extent_of({84, 214, 186}, tick).empty(); }, 120));
    EXPECT_EQ(window.files().size(), number + 1);
    std::filesystem::remove(opened);
    window.click({700, 83});  // Open
    ASSERT_TRUE(
        eventually([&] { return std::filesystem::exists(opened) && !std::filesystem::is_empty(opened); }));
    const std::string film(trim(read_text(opened, 1000)));
    Child probe(
        {"ffprobe", "-v", "error", "-show_entries", "stream=codec_name,duration", "-of", "csv=p=0", film},
        "");
    probe.finish();
    EXPECT_EQ(probe.output(), "h264,0.800000\naac,0.800000\n");
    const Path frame = programs / "frame.png";
    ASSERT_EQ(Child({"ffmpeg", "-y", "-i", film, "-frames:v", "1", "-vf", "format=gray,lut='255*gt(val,200)'",
                     frame},
                    "")
                  .finish(),
              0);
    // A clip's frame may be smaller than the picture in the window.
    const Screenshot still = Screenshot::of_file(frame);
    const Box filmed = still.extent_of({255, 255, 255}, {{0, 0}, still.size});
    const double scale = static_cast<double>(window.world().size().x) / still.size.x;
    EXPECT_NEAR(filmed.size().x * scale, shown.size().x, 4);
    EXPECT_NEAR(filmed.middle().y * scale, shown.middle().y, 3);
  };
  check_film(1);
  click({964, 34});  // Close the card
  window.point_away();
  window.press("space v");
  check_film(2);
  EXPECT_EQ(window.program().errors(), "");
}

TEST_F(Window, QuittingCompletesAVideoThatLastsAboutAsLongAsItWasRecorded) {
  if (!is_on_path("ffmpeg") || !is_on_path("ffprobe")) GTEST_SKIP() << "There is no ffmpeg.";
  using Clock = std::chrono::steady_clock;
  DrivenWindow window(screen(), moving_scene(), {640, 400});
  const Clock::time_point asked = Clock::now();
  window.press("v");
  ASSERT_TRUE(eventually([&] { return shows_alert(window); }));
  std::this_thread::sleep_for(std::chrono::seconds(3));
  window.press("ctrl+q");
  ASSERT_EQ(window.program().finish(), 0) << window.program().errors();
  const double at_most = std::chrono::duration<double>(Clock::now() - asked).count();

  ASSERT_EQ(window.files().size(), 1);
  const Path clip = window.files().front();
  EXPECT_THAT(clip.filename().string(), MatchesRegex("myxo-[0-9]{8}-[0-9]{6}\\.mp4"));
  Child probe({"ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", clip}, "");
  ASSERT_EQ(probe.finish(), 0) << probe.errors();
  const double seconds = parse_number<double>(probe.output()).value_or(0);
  EXPECT_GT(seconds, 1.5);
  EXPECT_LT(seconds, at_most + 0.2);
}

}  // namespace
}  // namespace myxo::test::window
