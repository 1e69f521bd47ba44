#include <sys/stat.h>

#include "base/text.hpp"
#include "sim/files/picture.hpp"
#include "studio/music/analysis.hpp"
#include "studio/run.hpp"
#include "studio/saving/saved_scene.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/sounds.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

class Musical : public testing::Test, protected ScratchFolder {
 protected:
  Scene mould(const std::string& timeline) const {
    return scene_of(
        write("mould.toml", "extends = 'physarum'\nworld.size = [32, 24]\n[timeline]\n" + timeline));
  }

  static Music drums() {
    return {"/gone/drums.wav", std::make_shared<MusicCurves>(analyse(samples_of(drum_at, 2)))};
  }
};

TEST_F(Musical, EachBandHearsItsOwnTonesAndSteadyTonesHaveNoBeats) {
  const Wave three_tones = [](double time) {
    return 0.5 * tone_at(time < 1 ? 60 : time < 2 ? 1000 : 9000, time);
  };
  const Music music{"", std::make_shared<MusicCurves>(analyse(samples_of(three_tones, 3)))};
  const std::array bands{Signal::bass, Signal::middle, Signal::treble};
  for (std::size_t second = 0; second < 3; ++second) {
    const double time = static_cast<double>(second) + 0.8;
    for (std::size_t band = 0; band < 3; ++band)
      EXPECT_NEAR(music.level(bands.at(band), time), band == second ? 1 : 0, 0.1) << second << " " << band;
    EXPECT_GT(music.level(Signal::loudness, time), 0.8);
    EXPECT_LT(music.level(Signal::beats, time), 0.02);
  }
  EXPECT_EQ(music.level(Signal::loudness, -0.1), 0);
  EXPECT_EQ(music.level(Signal::loudness, 3.1), 0);
}

TEST_F(Musical, BeatsFallOnTheDrumOverAHeldChord) {
  const Wave wave = [](double time) {
    return (0.8 * drum_at(time)) + (0.2 * std::min(time, 1.0) * tone_at(440, time));
  };
  const MusicCurves curves = analyse(samples_of(wave, 2));
  std::vector<double> beats;
  for (std::size_t i = 0; i < curves.of(Signal::beats).size(); ++i) {
    if (curves.of(Signal::beats)[i] == 255)
      beats.push_back(static_cast<double>(i) / MusicCurves::points_a_second);
  }
  EXPECT_THAT(beats, testing::Pointwise(testing::DoubleNear(0.02), {0.25, 0.75, 1.25, 1.75}));
}

TEST_F(Musical, ABadAudioFileIsRefusedWithItsCause) {
  if (!is_on_path("ffmpeg")) GTEST_SKIP() << "There is no ffmpeg.";
  EXPECT_THAT(decode_sound(write("drums.wav", wav_of(drum_at, 1)))->warnings, testing::IsEmpty());
  EXPECT_THAT(decode_sound(write("cut.wav", read("drums.wav").substr(0, 96'044)))->warnings,
              testing::ElementsAre(HasSubstr("part of it is damaged, and 0.5 seconds")));
  mkfifo(path("pipe.wav").c_str(), 0600);
  std::filesystem::resize_file(write("huge.wav", ""), 2'000'000'001);
  for (const auto& [file, cause] : std::vector<std::pair<Path, std::string>>{
           {path("missing.mp3"), "no such audio file"},
           {write("empty.wav", ""), "is empty"},
           {write("words.mp3", "These are not sounds."), "is damaged, or is not an audio file"},
           {write("list.mp3", "ffconcat version 1.0\nfile drums.wav\n"), "is not an audio file"},
           {write("silent.wav", wav_of([](double) { return 0.0; }, 1)), "is silent"},
           {path("pipe.wav"), "a pipe"},
           {path("huge.wav"), "the limit for an audio file is 2"},
           {write("long.wav", wav_of(drum_at, 20, 1000)), "more than 15 minutes"}}) {
    EXPECT_THAT(error_from([&] { decode_sound(file); }),
                testing::AllOf(HasSubstr(file.string()), HasSubstr(cause)));
  }
}

TEST_F(Musical, AFollowerSetsItsParameterAtEveryStepWhateverTheBatches) {
  myxo::Run run(cpu_device(), mould(""));
  Timeline timeline{.music = drums()};
  timeline.follow("sensor_angle", Signal::beats, 20.0, 80.0);
  timeline.follow("exclusion", Signal::beats, false, true);
  // The run has already passed the first beat, so it must go back.
  run.step(12);
  run.set_timeline(timeline);
  run.step(70 - run.simulation().steps_done());

  const auto by_hand = open_simulation(cpu_device(), mould(""));
  for (int step = 0; step < 70; ++step) {
    const double level = timeline.music->level(Signal::beats, run.clock().seconds_at(step));
    by_hand->parameters().set("sensor_angle", 20 + (60 * level));
    by_hand->parameters().set("exclusion", level >= 0.5);
    by_hand->step(1);
  }
  EXPECT_EQ(run.simulation().hash(), by_hand->hash());

  timeline.follow("view.glow", Signal::beats, 0.5, 1.0);
  run.set_timeline(timeline);
  timeline.music->start = 0.1;
  run.set_timeline(timeline);
  EXPECT_FALSE(run.is_overridden("view.glow"));
  run.step(70 - run.simulation().steps_done());
  EXPECT_NE(run.simulation().hash(), by_hand->hash());
}

TEST_F(Musical, EveryKindOfSaveReplaysWithoutTheFileOrADecoder) {
  const ScopedVariable data("XDG_DATA_HOME", path("data").c_str());
  myxo::Run played(cpu_device(), mould(""));
  Timeline timeline{
      .length = 2, .titles = {{"= '''It's \"100%\" {} \\ # \u00e9,", 0.5, 1.5}}, .music = drums()};
  // The curves of a long piece are more than the rest of a scene file may hold.
  MusicCurves curves = *timeline.music->curves;
  for (auto& levels : curves.levels) levels.resize(30'000, 7);
  timeline.music->curves = std::make_shared<MusicCurves>(curves);
  timeline.follow("sensor_angle", Signal::bass, 20.0, 80.0);
  timeline.follow("view.speed", Signal::beats, 1.0, 3.0);
  timeline.follow("trail.colour", Signal::loudness, Colour{0, 0, 1}, Colour{1, 1, 1});
  played.set_timeline(timeline);
  played.step(20);
  save_run(played, path("saved.toml"));
  save_run(played, path("saved.myxo"));
  write_colour_png(path("saved.png"), {1, 1}, std::array<std::byte, 4>{});
  embed_scene_in_png(played, path("saved.png"));
  played.step(30);

  const ScopedVariable no_programs("PATH", "");
  for (const char* name : {"saved.toml", "saved.myxo", "saved.png"}) {
    const Scene file{path(name)};
    myxo::Run again(cpu_device(),
                    extension_of(name) == ".toml" ? file : unpack(file, path(name + std::string("-files"))));
    again.step(50 - again.simulation().steps_done());
    EXPECT_EQ(again.simulation().hash(), played.simulation().hash()) << name;
    EXPECT_TRUE(again.script().timeline == timeline) << name;
  }
}

TEST_F(Musical, MistakesInTitlesFollowersAndCurvesNameTheirLine) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"titles = '2 1 Late'", "must end after it starts"},
           {"titles = '1 2 Two words'", "double quotes"},
           {"titles = '1 2 \"\"'", "needs some words"},
           {"titles = '1 2 Big size=3'", "the size must be"},
           {"titles = '1 2 Red color=#ff0000'", "colour"},
           {"followers = 'reach base 1 2'", "bass"},
           {"followers = 'seed bass 1 2'", "would restart the run"},
           {"followers = 'reach bass 1 2'\nkeys = '0 reach=3'", "already has keys"},
           {"curves = 'bass 0g'\nmusic = 'a.wav'", "hexadecimal"},
           {"curves = 'bass 00'\nmusic = 'a.wav'", "curves is missing"}}) {
    EXPECT_THAT(error_from([&] { read_script(*make_simulation(cpu_device(), mould(text))); }),
                testing::AllOf(HasSubstr("mould.toml:4: "), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace myxo::test
