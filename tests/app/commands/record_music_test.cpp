#include "tests/support/scratch_folder.hpp"
#include "tests/support/sounds.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

class RecordMusic : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!is_on_path("ffmpeg") || !is_on_path("ffprobe")) GTEST_SKIP() << "There is no ffmpeg.";
  }

  Outcome record(const std::string& scene, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"myxo", "record", scene, "--size=32x32", "--resolution=64x48"});
    return run(flags);
  }

  // Returns the second at which a video's sound first becomes loud, or -1.
  double first_sound_in(const std::string& video) const {
    const std::vector<SoundSample> samples = decode_sound(path(video))->samples;
    const auto loud = std::ranges::find_if(samples, [](const SoundSample& it) { return it[0] > 8000; });
    return loud == samples.end() ? -1 : static_cast<double>(loud - samples.begin()) / Sound::samples_a_second;
  }
};

TEST_F(RecordMusic, AVideoGetsTheMusicInTimeWhateverTheFilesAreCalled) {
  const std::string song = "-concat:a|b %d [x];'y'.wav";
  write(song, wav_of(drum_at, 2));
  const Outcome whole = record("life", {"--audio=" + song, "--output=pipe:%d.mp4", "--loop"});
  ASSERT_EQ(whole.errors, "");
  EXPECT_EQ(run({"ffprobe", "-v", "error", "-show_entries", "stream=codec_name,duration", "-of", "csv=p=0",
                 "file:pipe:%d.mp4"})
                .output,
            "h264,2.000000\naac,2.000000\n");
  EXPECT_NEAR(first_sound_in("pipe:%d.mp4"), 0.25, 0.01);

  ASSERT_EQ(
      record("life", {"--audio=" + song, "-o", "late.webm", "--from-step=500", "--frames=24", "--fps=24"})
          .errors,
      "");
  EXPECT_NEAR(first_sound_in("late.webm"), 0.25, 0.01);
  EXPECT_NEAR(decode_sound(path("late.webm"))->curves->seconds(), 1, 0.03);
}

TEST_F(RecordMusic, ItSaysWhyAFilmIsSilentAndRefusesBadInputBeforeTheFirstFrame) {
  write("drums.wav", wav_of(drum_at, 0.5));
  EXPECT_THAT(record("life", {"--audio=drums.wav", "-o", "a.gif"}).errors,
              HasSubstr("the music is left out"));

  const std::string curves = "curves = '''\nloudness 00\nbass 00\nmiddle 00\ntreble 00\nbeats 00\n'''";
  for (const auto& [file, cause] : {std::pair{"gone.wav", "has gone"}, {"drums.wav", "has changed"}}) {
    write("a.toml",
          fmt::format("extends = 'life'\n[timeline]\nlength = 0.1\nmusic = '{}'\n{}", file, curves));
    const Outcome silent = record("a.toml", {"-o", "a.mp4", "--force"});
    EXPECT_EQ(silent.status, 0);
    EXPECT_THAT(silent.errors, HasSubstr(cause));
  }

  const std::string earlier = read("a.mp4");
  const Outcome broken = record("life", {"--audio=a.toml", "-o", "a.mp4", "--force"});
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.errors, HasSubstr("is not an audio file"));
  write("b.toml", "extends = 'life'\n[timeline]\ntitles = '0 1 \"A \u732b\"'");
  const Outcome missing = record("b.toml", {"-o", "a.mp4", "--force"});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.errors, HasSubstr("no glyph for character 3 (U+732B)"));
  EXPECT_EQ(read("a.mp4"), earlier);
}

}  // namespace
}  // namespace myxo::test
