#include <unistd.h>

#include <csignal>

#include "base/text.hpp"
#include "render/recorder.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;

// Each test replaces an earlier file with a recording that would go on for hours, and breaks that off.
class RecordingFaults : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!is_on_path("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed.";
  }

  // The recording leads a process group, as in a terminal. `preamble` is shell code that runs before the
  // encoder.
  Child start(const std::string& output, const std::string& preamble = "") const {
    write(output, "precious");
    write("ffmpeg",
          fmt::format("#!/bin/sh\necho $$ >encoder\n{}\nPATH=${{PATH#*:}} exec ffmpeg \"$@\"\n", preamble));
    fs::permissions(path("ffmpeg"), fs::perms::owner_all);
    return {{"setsid", "env", fmt::format("PATH={}:{}", path("").string(), std::getenv("PATH")), "myxo",
             "record", "diffusion", "--size=32x32", "--resolution=64x48", "--caption", "--frames=10000000",
             "--force", "--output=" + output},
            "",
            path("")};
  }

  bool grows(const std::string& name) const {
    return eventually([&] { return fs::exists(path(name)) && fs::file_size(path(name)) > 8000; }, 120);
  }

  pid_t encoder() const { return parse_number<pid_t>(read("encoder")).value(); }

  int playable_frames(const std::string& name) const {
    const Outcome probe = run({"ffprobe", "-v", "fatal", "-count_frames", "-show_entries",
                               "stream=nb_read_frames", "-of", "csv=p=0", "file:" + name});
    return parse_number<int>(probe.output).value_or(0);
  }
};

TEST_F(RecordingFaults, CtrlCKeepsEveryFrameSoFarAndTheEarlierFile) {
  Child myxo = start("-a clip.mp4");
  ASSERT_TRUE(grows("-a clip.part.mp4"));
  kill(-myxo.id(), SIGINT);
  EXPECT_EQ(myxo.finish(), 1);
  EXPECT_THAT(myxo.errors(),
              AllOf(HasSubstr(fmt::format("interrupted after {} of", playable_frames("-a clip.part.mp4"))),
                    HasSubstr("is in -a clip.part.mp4, and -a clip.mp4 is as it was")));
  EXPECT_EQ(read("-a clip.mp4"), "precious");
}

TEST_F(RecordingFaults, AKillOfEitherProgramLeavesAVideoThatPlays) {
  for (const auto& [kind, kills_myxo, kills_encoder] :
       {std::tuple{"mp4", true, false}, {"mp4", false, true}, {"webm", true, true}, {"gif", false, true}}) {
    SCOPED_TRACE(kind);
    const std::string draft = fmt::format("{}.part.{}", kills_myxo, kind);
    const std::string output = fmt::format("{}.{}", kills_myxo, kind);
    Child myxo = start(output);
    ASSERT_TRUE(grows(draft));
    if (kills_encoder) kill(encoder(), SIGKILL);
    if (kills_myxo) kill(-myxo.id(), SIGKILL);
    if (const std::optional<int> status = myxo.finish(); !kills_myxo) {
      EXPECT_EQ(status, 1);
      EXPECT_THAT(myxo.errors(),
                  AllOf(HasSubstr("ffmpeg stopped: it was killed"), HasSubstr("is in " + draft)));
    }
    EXPECT_GE(playable_frames(draft), 2);
    EXPECT_EQ(read(output), "precious");
  }
}

// A limit on the size of a file stands in for a disk that fills up in mid-write.
TEST_F(RecordingFaults, ADiskThatFillsUpKeepsWhatFittedAndAnEarlierDraftToo) {
  write("clip.part.mp4", "an earlier attempt");
  Child myxo = start("clip.mp4", "trap '' XFSZ; ulimit -f 20");
  EXPECT_EQ(myxo.finish(), 1);
  EXPECT_THAT(myxo.errors(), AllOf(HasSubstr("File too large"), HasSubstr("is in clip.part-2.mp4")));
  EXPECT_GE(playable_frames("clip.part-2.mp4"), 2);
  EXPECT_EQ(read("clip.mp4"), "precious");
  EXPECT_EQ(read("clip.part.mp4"), "an earlier attempt");
}

TEST_F(RecordingFaults, AFullDiskIsNoticedEvenAtTheLastFrame) {
  const std::vector<std::byte> frame(frame_bytes({16, 16}));
  for (const char* name : {"full.mp4", "full.webm", "full.gif", "full-00001.png"})
    fs::create_symlink("/dev/full", path(name));
  for (const char* name : {"full.mp4", "full.webm", "full.gif", "full.png"}) {
    EXPECT_THAT(error_from([&] {
                  const auto recorder = open_recorder(path(name), {16, 16}, 30, false);
                  recorder->add(frame);
                  recorder->finish();
                }),
                AllOf(HasSubstr("No space left on device"), HasSubstr("No frame was recorded")))
        << name;
  }
}

TEST_F(RecordingFaults, AnEarlierFileIsReplacedOnlyWhenAskedAndAtTheEnd) {
  for (const char* name : {"clip.gif", "shot-00007.png"}) write(name, "precious");
  for (const char* name : {"clip.gif", "shot.png"})
    EXPECT_THAT(error_from([&] { open_recorder(path(name), {16, 16}, 30, false); }),
                HasSubstr("already exists"));
  EXPECT_THAT(error_from([&] { open_recorder(path("clip.gif"), {16, 16}, 60, true); }),
              HasSubstr("at most 50"));

  fs::create_symlink("clip.gif", path("link.gif"));
  const auto recorder = open_recorder(path("link.gif"), {16, 16}, 30, true);
  recorder->add(std::vector<std::byte>(frame_bytes({16, 16})));
  EXPECT_EQ(read("clip.gif"), "precious");
  recorder->finish();
  EXPECT_EQ(playable_frames("clip.gif"), 1);
  EXPECT_TRUE(fs::is_symlink(path("link.gif")));
  EXPECT_FALSE(fs::exists(path("clip.part.gif")));
}

TEST_F(RecordingFaults, AnUnwritableFolderIsRefusedBeforeAnyFrame) {
  fs::create_directory(path("locked"));
  write("locked/clip.mp4", "precious");
  fs::permissions(path("locked"), fs::perms::owner_write, fs::perm_options::remove);
  // The superuser may write anywhere, unless it gives that right up.
  std::vector<std::string> as_user{"env"};
  if (getuid() == 0) as_user = {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
  const auto run_as_user = [&](std::vector<std::string> command) {
    command.insert(command.begin(), as_user.begin(), as_user.end());
    return run(command);
  };
  if (run_as_user({"test", "!", "-w", "locked"}).status != 0)
    GTEST_SKIP() << "This user can write to any folder.";
  for (const char* output : {"locked/clip.mp4", "locked"}) {
    const Outcome outcome =
        run_as_user({"myxo", "record", "diffusion", "--size=32x32", "--force", "-o", output});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("cannot write locked/"), HasSubstr("Permission denied")));
  }
  EXPECT_EQ(read("locked/clip.mp4"), "precious");
  fs::permissions(path("locked"), fs::perms::owner_all);
}

}  // namespace
}  // namespace myxo::test
