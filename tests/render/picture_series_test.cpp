// What becomes of an earlier series of PNGs when a new one is recorded over it.

#include <set>

#include "render/recorder.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

class PictureSeries : public testing::Test, protected ScratchFolder {
 protected:
  using Names = std::set<std::string>;

  void write_old(const Names& names) const {
    for (const std::string& name : names) write(name, "old");
  }

  std::unique_ptr<Recorder> record(const std::string& output, int frames, bool overwrite = true) const {
    auto recorder = open_recorder(path(output), {4, 4}, 30, overwrite);
    for (int frame = 0; frame < frames; ++frame) recorder->add(std::vector<std::byte>(frame_bytes({4, 4})));
    return recorder;
  }

  // Every file in the scratch folder and below it that is, or is not, from `write_old`.
  Names files(bool are_old) const {
    Names names;
    for (const Path& file : std::filesystem::recursive_directory_iterator(path(""))) {
      const std::string name = file.lexically_relative(path(""));
      if (std::filesystem::is_regular_file(file) && (read(name) == "old") == are_old) names.insert(name);
    }
    return names;
  }
};

TEST_F(PictureSeries, AShorterOneReplacesAllOfALongerOneAndNoOtherFile) {
  const Names others{"shot.png",         "shot-1.png",     "shot-00000.png",    "shot-000004.png",
                     "shot--0004.png",   "shot-00004.jpg", "shot-00004.PNG",    "shot-00004.png.bak",
                     "shot-b-00004.png", "Shot-00004.png", "shot-20250131.png", "frame-00004.png"};
  write_old(others);
  write_old({"shot-00001.png", "shot-00002.png", "shot-00003.png", "shot-00009.png", "shot-99999.png",
             "shot-100000.png"});
  // A frame that is a symbolic link is removed, and its target stays.
  std::filesystem::create_symlink("shot.png", path("shot-00005.png"));
  record("shot.png", 2)->finish();
  EXPECT_EQ(files(true), others);
  EXPECT_EQ(files(false), (Names{"shot-00001.png", "shot-00002.png"}));
  EXPECT_FALSE(std::filesystem::exists(path("shot.part")));
}

TEST_F(PictureSeries, OneThatIsCutShortLiesApartFromTheEarlierOne) {
  std::filesystem::create_directory(path("film"));
  const Names earlier{"film/frame-00001.png", "film/frame-00002.png", "film/frame-00003.png"};
  write_old(earlier);
  EXPECT_THAT(record("film", 2)->cut_short(),
              HasSubstr("film/frame.part/frame-00002.png are whole, and the earlier series is as it was"));
  record("film", 1).reset();
  EXPECT_EQ(files(true), earlier);
  EXPECT_EQ(files(false), (Names{"film/frame.part/frame-00001.png", "film/frame.part/frame-00002.png",
                                 "film/frame.part-2/frame-00001.png"}));
}

TEST_F(PictureSeries, ARefusalOrNoFrameAtAllLosesNothing) {
  const Names earlier{"shot-00002.png", "shot-00003.png"};
  write_old(earlier);
  EXPECT_THAT(error_from([&] { record("shot.png", 1, false); }), HasSubstr("already exists"));
  EXPECT_THAT(record("shot.png", 0)->cut_short(), HasSubstr("No frame was recorded"));
  record("shot.png", 0)->finish();
  std::filesystem::create_directory(path("shot-00007.png"));
  EXPECT_THAT(error_from([&] { record("shot.png", 1); }), HasSubstr("is a folder"));
  EXPECT_EQ(files(true), earlier);
  EXPECT_EQ(files(false), Names{});
  EXPECT_FALSE(std::filesystem::exists(path("shot.part")));
}

}  // namespace
}  // namespace myxo::test
