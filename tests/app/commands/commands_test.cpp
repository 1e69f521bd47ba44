#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "compute/tally.hpp"
#include "devices/choice.hpp"
#include "sim/files/picture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Commands : public testing::Test, protected ScratchFolder {
 protected:
  // Words are separated by spaces, and a '~' stands for a space inside a word.
  Outcome shell(const std::string& line) const {
    std::vector<std::string> words;
    for (const std::string_view word : split(line, ' '))
      words.push_back(replace_all(std::string(word), "~", " "));
    return run(words);
  }

  nlohmann::json json(const std::string& line) const {
    const Outcome outcome = shell(line + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return nlohmann::json::parse(outcome.output);
  }
};

TEST_F(Commands, RunPrintsOneObjectAndWritesItsTables) {
  const auto result = json(
      "myxo run --seed 3 --set trail.drop=30 ants-classic --steps 40 --csv log.csv --export ant=ants.csv");
  const auto same = open_simulation(cpu_device(), scene_of("ants-classic", {"seed=3", "trail.drop=30"}));
  same->step(40);
  EXPECT_EQ(result["step"], 40);
  EXPECT_EQ(result["halted"], false);
  EXPECT_EQ(result["hash"], in_hex(same->hash()));
  EXPECT_TRUE(result["device"].is_string());
  for (const char* name :
       {"trail.total", "trail.min", "trail.mean", "trail.max", "ant.count", "food_1", "carried"}) {
    EXPECT_EQ(result["measures"][name], measure(*same, name)) << name;
  }
  const std::string log = read("log.csv");
  const auto rows = split(trim(log), '\n');
  ASSERT_EQ(rows.size(), 42);
  EXPECT_THAT(std::string(rows.front()), StartsWith("step,food_1,"));
  EXPECT_THAT(std::string(rows.back()), StartsWith(fmt::format("40,{},", measure(*same, "food_1"))));
  EXPECT_EQ(std::ranges::count(read("ants.csv"), '\n'), 126);
}

TEST_F(Commands, RecordFilmsEachStepOfLifeAtAnyGeneration) {
  const auto frames_from = [&](std::uint64_t generation) {
    write("a.rle",
          fmt::format("#CXRLE Pos=0,0 Gen={}\nx = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!", generation));
    const Outcome outcome =
        shell("myxo record a.rle -o a.png --frames 3 --resolution 32x32 --set view.style=plain --force");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return std::vector{read("a-00001.png"), read("a-00002.png"), read("a-00003.png")};
  };
  const std::vector<std::string> early = frames_from(0);
  EXPECT_NE(early[0], early[1]);
  EXPECT_TRUE(frames_from((std::uint64_t{1} << 60) + 4) == early);
  EXPECT_TRUE(frames_from(UINT64_MAX - 3) == early);
  EXPECT_TRUE(frames_from(UINT64_MAX - 2) == (std::vector{early[0], early[1], early[1]}));
}

TEST_F(Commands, BadInputGivesStatusTwoAndOneLineThatSaysWhy) {
  write("bad.toml", "extends = 'diffusion'\n\nfields.heat.diffusion = 2");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"run bad.toml", "bad.toml:3: heat.diffusion must be from 0 to 1"},
      {"bad.toml", "bad.toml:3: heat.diffusion must be from 0 to 1"},
      {"run", "scene is required. See `myxo run --help`."},
      {"recrod ants", "Did you mean `myxo record`?"},
      {"life --fast", "--fast. See `myxo --help`."},
      {"run diffusion --stesp 3", "--stesp"},
      {"run diffusion --steps -1", "--steps must be from 0"},
      {"run diffusion --set heat", "--set heat: expected"},
      {"run diffusion --seed x", "--seed x: seed must be a whole number"},
      {"run diffusion --device abacus", "--device abacus"},
      {"run diffusion --device 99", "no such device"},
      {"run physarum-rivals --size 65536x65536", " free"},
      {"run diffusion --export heat=out.txt", "heat can be written as .npy, .vti, .asc, .tif, .tiff or .png"},
      {"run diffusion --export heat=nowhere/out.npy", "its folder does not exist"},
      {"run diffusion --export heat=a.npy --export walls=./a.npy", "two outputs"},
      {"record diffusion -o clip.avi", "cannot record to .avi"},
      {"record diffusion -o clip.mp4 --resolution 9000x10", "--resolution must be from 1 to 8192"},
      {"bench feild", "Did you mean 'field'?"}};
  for (const auto& [line, message] : cases) {
    const Outcome outcome = shell("myxo " + line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
    EXPECT_EQ(outcome.output, "");
  }
}

TEST_F(Commands, NothingIsReplacedWithoutForceOrLostToAFailure) {
  for (const char* name : {"log.csv", "clip.mp4", "shot-00001.png"}) write(name, "precious");
  for (const char* line :
       {"run diffusion --csv log.csv", "record diffusion -o clip.mp4", "record diffusion -o shot.png",
        "run diffusion --csv log.csv --force --set heat.diffusion=7"}) {
    EXPECT_EQ(shell(std::string("myxo ") + line).status, 2) << line;
  }
  for (const char* name : {"log.csv", "clip.mp4", "shot-00001.png"}) EXPECT_EQ(read(name), "precious");
  EXPECT_EQ(shell("myxo run diffusion --steps 0 --csv log.csv --force").status, 0);
  EXPECT_THAT(read("log.csv"), StartsWith("step,heat.total"));
  EXPECT_THAT(shell("myxo run diffusion --steps 1 --csv /dev/full").errors, HasSubstr("No space left"));
}

TEST_F(Commands, RecordWritesNumberedPicturesAtTheScenesPace) {
  const std::string film =
      "myxo record ants-classic --resolution 33x21 --set view.afterglow=0 --set view.lock_levels=true "
      "--frames ";
  ASSERT_EQ(shell(film + "3 -o a --set view.speed=20").status, 0);
  ASSERT_EQ(shell(film + "3 -o b.png --steps-per-frame 20").status, 0);
  EXPECT_EQ(read_picture(path("a/frame-00003.png"), 0).size, (Size{33, 21}));
  EXPECT_EQ(read("a/frame-00003.png"), read("b-00003.png"));
  EXPECT_NE(read("b-00002.png"), read("b-00003.png"));
  EXPECT_FALSE(std::filesystem::exists(path("b-00004.png")));
}

TEST_F(Commands, RecordWritesAVideoWithTheScreensColoursWhateverItIsCalled) {
  if (!is_on_path("ffmpeg")) GTEST_SKIP() << "ffmpeg is not installed.";
  ASSERT_EQ(shell("myxo record diffusion --set start=empty --set view.colour_map=viridis --set view.fit=fill "
                  "--resolution 65x49 --frames 7 --fps 24 --output=-é~$(x):1.MP4")
                .status,
            0);
  EXPECT_EQ(shell("ffprobe -v error -count_frames -show_entries "
                  "stream=width,height,color_space,r_frame_rate,nb_read_frames "
                  "-of csv=p=0 file:-é~$(x):1.MP4")
                .output,
            "66,50,bt709,24/1,7\n");
  const std::string pixel =
      shell("ffmpeg -v error -i file:-é~$(x):1.MP4 -vf format=rgb24,crop=1:1:20:20 -frames 1 -f rawvideo -")
          .output;
  ASSERT_EQ(pixel.size(), 3);
  const std::array viridis{0x44, 0x01, 0x54};
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(static_cast<std::uint8_t>(pixel[i]), viridis.at(i), 3);
}

TEST_F(Commands, AMissingOrDyingEncoderIsExplained) {
  const std::string myxo(trim(shell("sh -c command~-v~myxo").output));
  const auto record = [&] {
    return run({"sh", "-c",
                R"(PATH=$PWD exec "$0" record diffusion --resolution 640x400 --frames 3 -o clip.mp4)", myxo});
  };
  ASSERT_EQ(shell("myxo record diffusion --resolution 640x400 --frames 1 -o warm").status, 0);
  EXPECT_THAT(record().errors, HasSubstr("Install the ffmpeg package"));
  write("ffmpeg", "#!/bin/sh\necho 'the disk is full' >&2\nexit 1\n");
  std::filesystem::permissions(path("ffmpeg"), std::filesystem::perms::owner_all);
  const Outcome outcome = record();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("ffmpeg stopped: the disk is full"));
}

TEST_F(Commands, ListNamesTheScenesAndTheirParameters) {
  EXPECT_EQ(json("myxo list")["scenes"].size(), built_in_scenes().size());
  EXPECT_THAT(shell("myxo list").output, HasSubstr("ants-classic"));
  EXPECT_THAT(shell("myxo list diffusion").output, HasSubstr("heat.diffusion = 0.5  (0 to 1)"));
}

TEST_F(Commands, EveryDeviceThatIsListedCanBeChosenAndAgrees) {
  const auto devices = json("myxo devices")["devices"];
  ASSERT_FALSE(devices.empty());
  const auto on_cpu = json("myxo run ants-classic --steps 50 --device cpu");
  for (const auto& device : devices) {
    const auto result = json("myxo run ants-classic --steps 50 --device " + device["index"].dump());
    EXPECT_THAT(result["device"].get<std::string>(), StartsWith(device["name"].get<std::string>()));
    EXPECT_EQ(result["hash"], on_cpu["hash"]);
  }
}

TEST_F(Commands, ACardWithoutADriverGetsThePackagesName) {
  for (const auto& [card, vendor] : {std::pair{"card0", "0x8086\n"}, {"card1", "0x1002\n"}}) {
    std::filesystem::create_directories(path(card) / "device");
    write(std::string(card) + "/device/vendor", vendor);
  }
  const FoundDevice intel_cpu{{.is_cpu = true, .vendor = 0x8086}};
  EXPECT_THAT(missing_drivers(path(""), {intel_cpu}),
              testing::ElementsAre(HasSubstr("intel-opencl-icd"), HasSubstr("rocm-opencl-icd")));
  EXPECT_THAT(missing_drivers(path(""), {{{.vendor = 0x1002}}}), testing::ElementsAre(HasSubstr("Intel")));
}

TEST_F(Commands, BenchReportsTheHashOfWhatItTimed) {
  const auto result = json("myxo bench field-small")["benchmarks"]["field-small"];
  EXPECT_EQ(result["hash"],
            json("myxo run diffusion --size 1024x1024 --set start=noise --steps 180")["hash"]);
  EXPECT_TRUE(result["ms_per_step"].is_number());
}

}  // namespace
}  // namespace myxo::test
