#include "render/recorder.hpp"

#include "base/text.hpp"
#include "render/video.hpp"
#include "sim/files/picture.hpp"

namespace myxo {
namespace {

namespace fs = std::filesystem;

class PictureSeries final : public Recorder {
 public:
  PictureSeries(Path stem, Size size, bool overwrite)
      : stem_(std::move(stem)), size_(size), overwrite_(overwrite) {
    check_output(file(1), overwrite_);
    // What is left of an earlier series may begin at any number, and had better be met now than in an hour.
    const std::string prefix = stem_.filename().string() + "-";
    for (const Path& other : fs::directory_iterator(fs::absolute(file(1)).parent_path())) {
      const std::string name = other.stem().string();
      if (!name.starts_with(prefix)) continue;
      if (const auto number = parse_number<int>(name.substr(prefix.size())))
        check_output(file(*number), overwrite_);
    }
  }

  void add(Pixels pixels) override {
    check_output(file(count_ + 1), overwrite_);
    try {
      write_colour_png(file(count_ + 1), size_, pixels);
    } catch (const Error& error) {
      throw Error::failure(error.what(), cut_short());
    }
    ++count_;
  }

  void finish() override {}

  std::string cut_short() override {
    if (count_ == 0) return "No frame was recorded.";
    return fmt::format("The frames up to {} are whole.", file(count_).string());
  }

 private:
  Path file(int number) const { return fmt::format("{}-{:05}.png", stem_.string(), number); }

  Path stem_;
  Size size_;
  bool overwrite_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> open_recorder(const Path& output, Size size, int frames_per_second,
                                        bool overwrite) {
  if (output.empty()) throw Error::input({}, "an output needs a file name");
  std::error_code problem;
  const std::string extension = extension_of(output);
  if (is_video(extension)) {
    check_output(output, overwrite);
    return open_video(output, size, frames_per_second);
  }
  if (!fs::is_directory(output, problem)) {
    if (extension == ".png")
      return std::make_unique<PictureSeries>(Path(output).replace_extension(), size, overwrite);
    if (!extension.empty()) {
      throw Error::input({output}, fmt::format("cannot record to {}", extension),
                         "Name an .mp4, a .webm, a .gif, a .png or a folder.");
    }
    fs::create_directories(output, problem);
    if (problem) throw Error::input({output}, "cannot be made a folder: " + problem.message());
  }
  return std::make_unique<PictureSeries>(output / "frame", size, overwrite);
}

}  // namespace myxo
