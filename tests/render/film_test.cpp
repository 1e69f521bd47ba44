#include "render/film.hpp"

#include <algorithm>
#include <cmath>
#include <future>

#include "render/caption.hpp"
#include "render/frame_queue.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Frame = std::vector<std::uint8_t>;
using Rgb = std::array<int, 3>;

Frame frame_of(Size size, const auto& colour_at) {
  Frame frame(frame_bytes(size), 255);
  for (int i = 0; i < size.width * size.height; ++i)
    std::ranges::copy(colour_at(i % size.width, i / size.width), &frame[std::size_t{4} * i]);
  return frame;
}

// Hands each frame to a function.
class Listener final : public Recorder {
 public:
  explicit Listener(std::function<void(Frame)> take) : take_(std::move(take)) {}

  void add(Pixels pixels) override {
    const auto* first = reinterpret_cast<const std::uint8_t*>(pixels.data());
    take_({first, first + pixels.size()});
  }
  void finish() override {}
  std::string cut_short() override { return {}; }

 private:
  std::function<void(Frame)> take_;
};

class Formats : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!is_on_path("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed.";
  }

  void record(const std::string& name, Size size, const std::vector<Frame>& frames) const {
    const auto recorder = open_recorder(path(name), size, 25, false);
    for (const Frame& frame : frames) recorder->add(std::as_bytes(std::span(frame)));
    recorder->finish();
  }

  // All the frames, as a player that heeds the file's colour tags shows them.
  Frame decode(const std::string& name) const {
    const Outcome outcome =
        run({"ffmpeg", "-v", "error", "-y", "-i", "file:" + name, "-sws_flags",
             "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-f", "rawvideo", "decoded"});
    EXPECT_EQ(outcome.errors, "");
    const std::string bytes = read_bytes(path("decoded"), 1 << 26);
    return {bytes.begin(), bytes.end()};
  }
};

TEST_F(Formats, EachHoldsEveryFrameInOrderWithItsColoursAtAnOddSizeUnderAnOddName) {
  constexpr Size size{81, 33};
  constexpr int count = 9;
  const auto stripe = [](int x, int frame) {
    const std::array<Rgb, 5> colours{
        {{230, 30, 20}, {20, 200, 40}, {68, 1, 84}, {255, 255, 255}, {30 * frame, 30 * frame, 30 * frame}}};
    return colours.at(std::min(x / 16, 4));
  };
  std::vector<Frame> frames(count);
  for (int frame = 0; frame < count; ++frame)
    frames[frame] = frame_of(size, [&](int x, int /*y*/) { return stripe(x, frame); });

  const std::string entries =
      "stream=codec_name,width,height,color_range,color_space,color_transfer,color_primaries,r_frame_rate,"
      "nb_read_frames";
  const std::string tags = "tv,bt709,iec61966-2-1,bt709";
  struct Case {
    std::string output, input, stream;
    Size size;
    int tolerance;
  };
  for (const Case& it :
       {Case{"\u00e9 t:1.MP4", "\u00e9 t:1.MP4", "h264,82,34," + tags + ",25/1,9", {82, 34}, 3},
        Case{"100%d.webm", "100%d.webm", "vp9,81,33," + tags + ",25/1,9", size, 3},
        Case{"a 'b'.gif", "a 'b'.gif", "gif,81,33,.*,25/1,9", size, 0},
        Case{"\u00e9 t.png", "\u00e9 t-%05d.png", "png,81,33,.*,25/1,9", size, 0}}) {
    SCOPED_TRACE(it.output);
    record(it.output, size, frames);
    EXPECT_THAT(run({"ffprobe", "-v", "error", "-count_frames", "-show_entries", entries, "-of", "csv=p=0",
                     "file:" + it.input})
                    .output,
                testing::MatchesRegex(it.stream + "\n"));
    const Frame decoded = decode(it.input);
    ASSERT_EQ(decoded.size(), count * frame_bytes(it.size));
    int worst = 0;
    for (int frame = 0; frame < count; ++frame) {
      // The last row and column are among those looked at, since an MP4 has one more of each.
      for (const int x : {8, 24, 40, 56, 72, it.size.width - 1}) {
        const std::size_t at = ((frame + 1) * frame_bytes(it.size)) - (std::size_t{4} * (it.size.width - x));
        for (int part = 0; part < 3; ++part)
          worst = std::max(worst, std::abs(decoded[at + part] - stripe(x, frame).at(part)));
      }
    }
    EXPECT_LE(worst, it.tolerance);
  }
}

TEST_F(Formats, AnMp4OfNoiseKeepsToItsRate) {
  constexpr Size size{960, 540};
  constexpr int seconds = 2;
  constexpr std::size_t count = std::size_t{25} * seconds;
  // Each frame begins further on in the noise than an encoder looks for movement.
  const std::size_t pixels = frame_bytes(size) / 4;
  const std::size_t stride = (std::size_t{70} * size.width) + 311;
  const std::vector<std::uint32_t> noise = random_words(pixels + (count * stride), 1);
  const auto recorder = open_recorder(path("noise.mp4"), size, 25, false);
  for (std::size_t frame = 0; frame < count; ++frame)
    recorder->add(std::as_bytes(std::span(noise).subspan(frame * stride, pixels)));
  recorder->finish();
  // The encoder may run a second ahead.
  EXPECT_LT(std::filesystem::file_size(path("noise.mp4")), (seconds + 1) * 3'000'000);
}

TEST_F(Formats, FaintMovingLinesOnePixelWideKeepTheirContrast) {
  constexpr Size size{160, 96};
  constexpr int count = 12;
  const auto is_line = [](int x, int y, int frame) {
    return (x + static_cast<int>(20 + (9 * std::sin((y + frame) / 11.0)))) % 13 == 0;
  };
  std::vector<Frame> frames(count);
  for (int frame = 0; frame < count; ++frame) {
    frames[frame] =
        frame_of(size, [&](int x, int y) { return is_line(x, y, frame) ? Rgb{60, 45, 25} : Rgb{8, 8, 16}; });
  }
  const auto luma = [](const std::uint8_t* pixel) {
    return (0.2126 * pixel[0]) + (0.7152 * pixel[1]) + (0.0722 * pixel[2]);
  };
  for (const char* name : {"lines.mp4", "lines.webm", "lines.gif"}) {
    record(name, size, frames);
    const Frame decoded = decode(name);
    ASSERT_EQ(decoded.size(), count * frame_bytes(size));
    double before = 0;
    double after = 0;
    for (int frame = 0; frame < count; ++frame) {
      for (int i = 1; i < size.width * size.height; ++i) {
        if (!is_line(i % size.width, i / size.width, frame)) continue;
        const std::uint8_t* sent = &frames[frame][std::size_t{4} * i];
        const std::uint8_t* seen = &decoded[(frame * frame_bytes(size)) + (std::size_t{4} * i)];
        before += luma(sent) - luma(sent - 4);
        after += luma(seen) - luma(seen - 4);
      }
    }
    EXPECT_GT(after / before, 0.9) << name;
  }
}

TEST(Caption, LiesInTheBottomLeftCornerOfAFrameOfAnySize) {
  constexpr Size size{320, 180};
  const auto captioned = [](std::string_view text, Size frame_size) {
    Frame frame(frame_bytes(frame_size), 100);
    draw_caption(text, frame_size, std::as_writable_bytes(std::span(frame)));
    return frame;
  };
  const Frame frame = captioned("Step 1,234", size);
  EXPECT_GT(std::ranges::max(frame), 220);
  EXPECT_EQ(std::ranges::min(frame), 40);
  for (int i = 0; i < std::ssize(frame); ++i)
    ASSERT_TRUE(frame[i] == 100 || (i / 4 % size.width < 100 && i / 4 / size.width > 140));
  EXPECT_NE(frame, captioned("Step 1,235", size));
  EXPECT_THAT(captioned("Step 1,234", {1, 1}), ElementsAre(100, 100, 100, 100));
}

MYXO_ON_EACH_DEVICE(Filming);

TEST_P(Filming, TheQueueHoldsAFewFramesInOrderAndBringsBackAFailure) {
  constexpr Size size{640, 360};
  std::promise<void> encoder_may_go;
  const std::shared_future<void> going = encoder_may_go.get_future();
  std::vector<int> seen;
  FrameQueue queue(device(), size, std::make_unique<Listener>([&](const Frame& frame) {
                     going.wait();
                     EXPECT_EQ(frame.front(), frame.back());
                     seen.push_back(frame.front());
                     if (frame.front() == 5) throw Error::failure("no room");
                   }));
  Buffer pixels = device().buffer(frame_bytes(size));
  const auto add = [&](std::uint8_t level, int copies) {
    pixels.fill(level);
    queue.add(pixels, {}, copies);
  };
  add(1, 1);
  add(2, 2);
  EXPECT_TRUE(queue.has_room());
  add(3, 1);
  EXPECT_FALSE(queue.has_room());
  encoder_may_go.set_value();
  add(4, 1);
  add(5, 1);
  EXPECT_EQ(error_from([&] { queue.finish(); }), "no room");
  EXPECT_THAT(seen, ElementsAre(1, 2, 2, 3, 4, 5));
}

TEST_P(Filming, AFrameIsTheWindowsAndSupersamplingAveragesALargerOne) {
  constexpr Size size{45, 31};
  const auto heat = open_simulation(device(), scene_of("diffusion", {"world.size=16x16", "start=noise"}));
  const auto film_one = [&](const FilmOptions& options) {
    Frame taken;
    Film film(device(), options, std::make_unique<Listener>([&](Frame frame) { taken = std::move(frame); }));
    film.add(*heat);
    film.finish();
    return taken;
  };
  const Frame plain = film_one({.resolution = size});
  EXPECT_EQ(plain, paint_frame(device(), *heat, size));

  const Frame smooth = film_one({.resolution = size, .supersampling = 3});
  const Frame large = paint_frame(device(), *heat, {3 * size.width, 3 * size.height});
  EXPECT_NE(smooth, plain);
  const auto red_light = [](std::uint8_t level) {
    return Colour{static_cast<float>(level) / 255, 0, 0}.linear().x;
  };
  for (int i = 0; i < size.width * size.height; ++i) {
    float mean = 0;
    for (int sample = 0; sample < 9; ++sample) {
      const int x = (3 * (i % size.width)) + (sample % 3);
      const int y = (3 * (i / size.width)) + (sample / 3);
      mean += red_light(large[std::size_t{4} * ((y * 3 * size.width) + x)]) / 9;
    }
    ASSERT_NEAR(red_light(smooth[std::size_t{4} * i]), mean, 0.01) << i;
  }

  heat->step(1002);
  EXPECT_EQ(step_caption(*heat), "Step 1,002");
  Frame expected = film_one({.resolution = size});
  draw_caption("Step 1,002", size, std::as_writable_bytes(std::span(expected)));
  EXPECT_EQ(film_one({.resolution = size, .caption = true}), expected);

  const ScratchFolder scratch;
  EXPECT_THAT(error_from([&] { Film(device(), {scratch.path("a"), {7680, 4320}, 30, 3}); }),
              HasSubstr("more than 16384 samples a side"));
}

}  // namespace
}  // namespace myxo::test
