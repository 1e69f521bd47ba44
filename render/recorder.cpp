#include "render/recorder.hpp"

#include "render/picture_series.hpp"
#include "render/video.hpp"

namespace myxo {
namespace fs = std::filesystem;

bool can_hold_sound(const Path& output) {
  std::error_code ignored;
  return (extension_of(output) == ".mp4" || extension_of(output) == ".webm") &&
         !fs::is_other(output, ignored);
}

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
    if (extension == ".png") return open_picture_series(Path(output).replace_extension(), size, overwrite);
    if (!extension.empty()) {
      throw Error::input({output}, fmt::format("cannot record to {}", extension),
                         "Name an .mp4, a .webm, a .gif, a .png or a folder.");
    }
    fs::create_directories(output, problem);
    if (problem) throw Error::input({output}, "cannot be made a folder: " + problem.message());
  }
  return open_picture_series(output / "frame", size, overwrite);
}

}  // namespace myxo
