// How `myxo record` ends early, and what it says of flags that do nothing.

#include <csignal>

#include "base/text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class RecordCommand : public testing::Test, protected ScratchFolder {
 protected:
  // This recording would go on for hours.
  static constexpr const char* endless = "myxo record life --size=32x32 --resolution=64x48 --frames=10000000";

  Outcome shell(const std::string& command) const { return run({"sh", "-c", command}); }

  // Counts the consecutive frames from the first that end with a PNG's closing chunk.
  int whole_frames(const std::string& stem) const {
    for (int count = 0;; ++count) {
      const std::string name = fmt::format("{}-{:05}.png", stem, count + 1);
      if (!std::filesystem::exists(path(name)) || !read(name).ends_with("IEND\xAE\x42\x60\x82")) return count;
    }
  }

  std::string says_kept(const std::string& stem) const {
    EXPECT_GT(whole_frames(stem), 0);
    return fmt::format("The frames up to {}-{:05}.png are whole", stem, whole_frames(stem));
  }
};

TEST_F(RecordCommand, EachPoliteSignalKeepsTheFramesSoFarAndSaysSo) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const std::string stem = fmt::format("signal{}", signal);
    // The tests themselves may have been started with a signal ignored.
    Child myxo({"env", "--default-signal", "sh", "-c", fmt::format("exec {} -o {}.png", endless, stem)}, "",
               path(""));
    ASSERT_TRUE(eventually([&] { return whole_frames(stem) > 2; }, 120));
    kill(myxo.id(), signal);
    EXPECT_EQ(myxo.finish(), 1);
    EXPECT_THAT(myxo.errors(), AllOf(HasSubstr(fmt::format("interrupted after {} of", whole_frames(stem))),
                                     HasSubstr(says_kept(stem))));
  }
}

TEST_F(RecordCommand, AFaultInTheRulesKeepsTheFramesSoFarAndTheEarlierRecording) {
  model("[world]\nsize = [8, 8]\n[fields.heat]\n[globals]\nn = 0\n",
        "void world_step(World* w) {\n  set_global(w, n, 1 / (5 - step_count(w)));\n}\n");
  const std::string command = "myxo record model.toml --resolution=64x48 --force -o ";
  write("shot-00009.png", "precious");
  const Outcome pictures = shell(command + "shot.png");
  EXPECT_EQ(pictures.status, 2);
  EXPECT_EQ(whole_frames("shot.part/shot"), 5);
  EXPECT_THAT(pictures.errors, AllOf(HasSubstr("rules.cl:2: "), HasSubstr(says_kept("shot.part/shot"))));
  EXPECT_EQ(read("shot-00009.png"), "precious");
  EXPECT_THAT(shell(command + "unseen --from-step=9").errors,
              AllOf(HasSubstr("rules.cl:2: "), HasSubstr("No frame was recorded")));

  if (!is_on_path("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed.";
  write("clip.mp4", "precious");
  EXPECT_THAT(shell(command + "clip.mp4").errors,
              AllOf(HasSubstr("rules.cl:2: "), HasSubstr("is in clip.part.mp4, and clip.mp4 is as it was")));
  EXPECT_EQ(
      shell("ffprobe -v fatal -count_frames -show_entries stream=nb_read_frames -of csv=p=0 clip.part.mp4")
          .output,
      "5\n");
}

TEST_F(RecordCommand, AFullDiskOrAClosedPipeKeepsTheFramesSoFarAndSaysSoOnce) {
  std::filesystem::create_symlink("/dev/full", path("full-00004.png"));
  const Outcome full = shell(fmt::format("{} -o full.png", endless));
  std::filesystem::remove(path("full-00004.png"));
  EXPECT_EQ(full.status, 1);
  EXPECT_EQ(whole_frames("full"), 3);
  EXPECT_THAT(full.errors, AllOf(HasSubstr("No space left on device"), HasSubstr(says_kept("full"))));
  EXPECT_EQ(split(trim(full.errors), '\n').size(), 1);

  const Outcome piped = shell(fmt::format("{} -o piped.png --report-frames | head -n 2", endless));
  EXPECT_THAT(piped.errors, AllOf(HasSubstr("Broken pipe"), HasSubstr(says_kept("piped"))));

  if (!is_on_path("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed.";
  const Outcome video = shell(fmt::format("mkfifo a.mp4; head -c 100 a.mp4 >start & {} -o a.mp4", endless));
  EXPECT_EQ(video.status, 1);
  EXPECT_THAT(video.errors, AllOf(HasSubstr("Broken pipe"), HasSubstr("went into the pipe a.mp4")));
}

TEST_F(RecordCommand, WarnsOfEachFlagThatHasNoEffectAndOfNoOther) {
  const auto warnings_of = [&](const std::string& arguments) {
    const Outcome outcome = shell("myxo record --frames=2 --force -o frames " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.errors;
  };
  EXPECT_THAT(
      warnings_of("membranes-pond --resolution=24x16 --caption --fps=60 --from-step=99 "
                  "--steps-per-frame=2 --set view.speed=3"),
      AllOf(HasSubstr("--caption: a frame of 24x16 is too small"), HasSubstr("--fps: this has no effect"),
            HasSubstr("--from-step: the run halts at step 40"),
            HasSubstr("--steps-per-frame: this has no effect, as the run halts"),
            HasSubstr("view.speed=3: this has no effect, as --steps-per-frame sets the pace")));

  write("take.toml",
        "extends = 'life'\n[take]\nlast_step = 20\nevents = \"0 pace 30\\n2 set view.zoom=2\"\n");
  const std::string take = "take.toml --size=32x32 --resolution=160x90 --caption --fps=60 --set view.zoom=3";
  EXPECT_EQ(warnings_of(take + " --from-step=1"), "");
  EXPECT_THAT(warnings_of(take + " --from-step=2 --set view.speed=3"),
              AllOf(HasSubstr("the scene's take sets view.zoom before the first frame"),
                    HasSubstr("the scene's take has a pace of its own")));
}

}  // namespace
}  // namespace myxo::test
