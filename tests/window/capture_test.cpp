#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using testing::MatchesRegex;

TEST_F(Window, ScreenshotsHoldThePixelsOnShowAndNeverOverwrite) {
  const DrivenWindow window(screen(), moving_scene({"--paused"}));
  const Snapshot shown = window.look_at_rest();
  window.press("s F12 s");
  ASSERT_TRUE(window.comes_to_rest());
  ASSERT_EQ(window.files().size(), 3);
  const Path file = window.files().front();
  EXPECT_THAT(file.filename().string(), MatchesRegex("myxo-[0-9]{8}-[0-9]{6}(-[23])?\\.png"));

  const Snapshot saved = Snapshot::of_file(file);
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
  const int footer = window.sidebar().high.y - 26;
  const auto click = [&](int x) { window.drag({x, footer}, {x, footer}); };
  click(250);  // PNGs
  click(80);   // Record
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
  const Snapshot first = Snapshot::of_file(frame(1));
  const Snapshot later = Snapshot::of_file(frame(last));
  ASSERT_EQ(first.size, first_size);
  ASSERT_EQ(later.size, first_size);
  EXPECT_FALSE(later.changes_from(first, {{0, 0}, first_size}).empty());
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
