#include "render/picture_series.hpp"

#include <set>

#include "base/text.hpp"
#include "sim/files/picture.hpp"

namespace myxo {
namespace {

namespace fs = std::filesystem;

constexpr int first_six_digit_number = 100'000;

Path frame_file(const Path& stem, int number) {
  return fmt::format("{}-{:05}.png", stem.string(), number);
}

// The files that a recording to this stem wrote or could have written, in order. Some may have been deleted,
// so there can be gaps. A longer number counts only right after another frame, since it may be a date.
std::vector<Path> frames_of(const Path& stem) {
  const std::string prefix = stem.filename().string() + "-";
  std::set<int> numbers;
  for (const Path& file : fs::directory_iterator(fs::absolute(frame_file(stem, 1)).parent_path())) {
    const std::string name = file.stem();
    const int number =
        name.starts_with(prefix) ? parse_number<int>(name.substr(prefix.size())).value_or(0) : 0;
    if (number > 0 && file.filename() == frame_file(stem, number).filename()) numbers.insert(number);
  }
  std::vector<Path> frames;
  int previous = 0;
  for (const int number : numbers) {
    if (number >= first_six_digit_number && number != previous + 1) break;
    frames.push_back(frame_file(stem, number));
    previous = number;
  }
  return frames;
}

class PictureSeries final : public Recorder {
 public:
  PictureSeries(Path stem, Size size, bool overwrite)
      : stem_(std::move(stem)), size_(size), overwrite_(overwrite) {
    check_output(frame_file(stem_, 1), overwrite_);
    // A file that is in the way is reported now, rather than at the end of a long recording.
    bool has_earlier = false;
    for (const Path& frame : frames_of(stem_)) {
      check_output(frame, overwrite_);
      has_earlier = has_earlier || fs::is_regular_file(frame);
    }
    if (!has_earlier) return;
    // An existing .part folder may be all that is left of an earlier run, so its name is not reused.
    partial_folder_ = first_name(stem_.string() + ".part", "");
    std::error_code problem;
    fs::create_directory(partial_folder_, problem);
    if (problem)
      throw Error::failure(fmt::format("cannot write {}: {}", partial_folder_.string(), problem.message()));
  }

  ~PictureSeries() override {
    // This removes the folder only if it is empty.
    std::error_code ignored;
    fs::remove(partial_folder_, ignored);
  }

  void add(Pixels pixels) override {
    try {
      check_output(written_file(count_ + 1), overwrite_);
      write_colour_png(written_file(count_ + 1), size_, pixels);
    } catch (const Error& error) {
      throw Error::failure(error.what(), cut_short());
    }
    ++count_;
  }

  // All the old frames are removed before any new one is moved in, so that even a kill cannot leave a
  // mixture.
  void finish() override {
    if (partial_folder_.empty() || count_ == 0) return;
    try {
      for (const Path& frame : frames_of(stem_)) fs::remove(frame);
      for (int number = 1; number <= count_; ++number)
        fs::rename(written_file(number), frame_file(stem_, number));
    } catch (const fs::filesystem_error& error) {
      throw Error::failure(
          fmt::format("cannot replace the earlier frames: {}: {}", error.path1().string(),
                      error.code().message()),
          fmt::format("The new frames that have not been moved are in {}.", partial_folder_.string()));
    }
  }

  std::string cut_short() override {
    const std::string kept =
        count_ == 0 ? "No frame was recorded"
                    : fmt::format("The frames up to {} are whole", written_file(count_).string());
    return kept + (partial_folder_.empty() ? "." : ", and the earlier series is as it was.");
  }

 private:
  Path written_file(int number) const {
    return frame_file(partial_folder_.empty() ? stem_ : partial_folder_ / stem_.filename(), number);
  }

  Path stem_;
  Path partial_folder_;  // Empty if there is no earlier series, and the frames go straight to their places.
  Size size_;
  bool overwrite_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> open_picture_series(const Path& stem, Size size, bool overwrite) {
  return std::make_unique<PictureSeries>(stem, size, overwrite);
}

}  // namespace myxo
