#include "render/compositor.hpp"

#include "render/title_layout.hpp"
#include "studio/script/timeline.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/sounds.hpp"

namespace myxo::test {
namespace {

// Keeps the first byte of each frame, and the left channel of the sound.
struct Tape final : Recorder {
  void add(Pixels pixels) override { levels.push_back(static_cast<int>(pixels.front())); }
  void add_sound(std::span<const std::byte> bytes) override {
    for (const SoundSample& sample :
         std::span(reinterpret_cast<const SoundSample*>(bytes.data()), bytes.size() / 4))
      sound.push_back(sample[0]);
  }
  void finish() override {}
  std::string cut_short() override { return {}; }

  std::vector<int> levels;
  std::vector<int> sound;
};

// The step from the last value to the first counts too.
int largest_step_round(const std::vector<int>& values) {
  int largest = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    largest = std::max(largest, std::abs(values[i] - values[(i + 1) % values.size()]));
  return largest;
}

std::shared_ptr<const Sound> low_tone() {
  return std::make_shared<Sound>(
      Sound{.samples = samples_of([](double time) { return 0.5 * tone_at(50.06, time); }, 6)});
}

TEST(Compositing, ALoopKeepsItsLengthAndItsOpeningAndHasNoJumpInPictureOrSound) {
  for (const auto& [copies, start] : {std::pair{1, 0.0}, {3, 1.005}}) {
    Tape tape;
    Compositor compositor({1, 1}, {30, 120, true, low_tone()});
    for (int frame = 0; frame < 120; frame += copies) {
      std::vector pixels(4, static_cast<std::byte>(2 * frame));
      compositor.record(pixels, {.music_seconds = start + ((frame + copies) / 30.0)}, copies, tape);
    }
    ASSERT_EQ(tape.levels.size(), 120);
    ASSERT_EQ(tape.sound.size(), 4 * Sound::samples_a_second);
    for (int frame = 0; frame < 90; ++frame) EXPECT_EQ(tape.levels[frame], 2 * (frame - (frame % copies)));
    EXPECT_EQ(tape.levels.back(), tape.levels[1]);
    // Without the loop, the picture would jump by over 230 and the sound by thousands.
    EXPECT_LT(largest_step_round(tape.levels), 30);
    EXPECT_LT(largest_step_round(tape.sound), 160);
  }
}

TEST(Compositing, SoundIgnoresJitterFallsSilentInAPauseAndFollowsASeek) {
  const std::shared_ptr<const Sound> tone = low_tone();
  Soundtrack soundtrack(tone, 10, std::nullopt, false);
  EXPECT_EQ(soundtrack.next(0.0).back(), tone->at(4799));
  EXPECT_EQ(soundtrack.next(0.13).back(), tone->at(9599));
  EXPECT_EQ(soundtrack.next(std::nullopt).back(), SoundSample{});
  EXPECT_EQ(soundtrack.next(3.0).back(), tone->at(148'799));
}

TEST(Titles, TheyFitAnyFrameAndWrapAlikeAtEverySize) {
  const std::string sentence = "A slime mould finds the shortest way through a maze, with no brain at all";
  for (const std::string& text : {sentence, std::string(200, 'W')}) {
    for (const Size frame : {Size{90, 160}, {160, 90}, {100, 100}, {400, 8}, {1, 1}}) {
      const Title title{.text = text, .x = 1, .y = 0, .size = 0.2};
      const TitleLayout small = lay_out(title, frame);
      const TitleLayout large = lay_out(title, {12 * frame.width, 12 * frame.height});
      EXPECT_TRUE(small.low.x > 0 && small.low.y > 0 && small.high.x < frame.width &&
                  small.high.y < frame.height);
      ASSERT_EQ(small.lines.size(), large.lines.size());
      EXPECT_NEAR(12 * small.low.x, large.low.x, 0.01);
      EXPECT_FALSE(TitlePicture(title, frame).pixels.empty());
    }
  }
  EXPECT_EQ(lay_out({sentence}, {1920, 1080}).lines.size(), 2);
  EXPECT_GE(lay_out({sentence}, {1080, 1920}).lines.size(), 3);
}

TEST(Titles, TheyFadeInAndOutUnlessTheyLastTheWholeFilm) {
  Timeline timeline{.length = 10, .titles = {{.text = "HH", .start = 1, .end = 4, .size = 0.4}}};
  TitlePainter painter({64, 64});
  const auto reddest_at = [&](double seconds) {
    std::vector<std::byte> pixels(frame_bytes({64, 64}));
    painter.draw(timeline.titles_at(seconds), pixels);
    return static_cast<int>(std::ranges::max(pixels));
  };
  for (const auto& [seconds, level] :
       {std::pair{1.0, 0}, {1.25, 128}, {1.5, 255}, {3.5, 255}, {3.75, 128}, {4.0, 0}})
    EXPECT_EQ(reddest_at(seconds), level) << seconds;
  timeline.titles[0].start = 0;
  timeline.titles[0].end = 10;
  EXPECT_EQ(reddest_at(0), 255);
  EXPECT_EQ(reddest_at(10), 255);
}

}  // namespace
}  // namespace myxo::test
