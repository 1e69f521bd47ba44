#include "render/recorder.hpp"

#include "base/text.hpp"
#include "render/video.hpp"
#include "sim/files/picture.hpp"

namespace myxo {
namespace {

class PictureSeries final : public Recorder {
 public:
  PictureSeries(std::string stem, Size size, bool overwrite)
      : stem_(std::move(stem)), size_(size), overwrite_(overwrite) {
    check_output(next_file(), overwrite_);
  }

  void add(Pixels pixels) override {
    check_output(next_file(), overwrite_);
    write_colour_png(next_file(), size_, pixels);
    ++count_;
  }

  void finish() override {}

 private:
  Path next_file() const { return fmt::format("{}-{:05}.png", stem_, count_ + 1); }

  std::string stem_;
  Size size_;
  bool overwrite_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> open_recorder(const Path& output, Size size, int frames_per_second,
                                        bool overwrite) {
  std::error_code problem;
  const std::string extension = std::filesystem::is_directory(output, problem) ? "" : extension_of(output);
  if (extension == ".mp4") {
    check_output(output, overwrite);
    return open_video(output, size, frames_per_second);
  }
  if (extension == ".png")
    return std::make_unique<PictureSeries>(Path(output).replace_extension(), size, overwrite);
  if (!extension.empty()) {
    throw Error::input({output}, fmt::format("cannot record to {}", extension),
                       "Name an .mp4, a .png or a folder.");
  }
  std::filesystem::create_directories(output, problem);
  if (problem) throw Error::input({output}, "cannot be made a folder: " + problem.message());
  return std::make_unique<PictureSeries>(output / "frame", size, overwrite);
}

}  // namespace myxo
