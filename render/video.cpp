#include "render/video.hpp"

#include <utility>

#include "base/process.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

std::vector<std::string> command_for(const Path& file, Size size, int frames_per_second) {
  // ffmpeg's own conversion is BT.601, which players would show with shifted colours. A fragmented file
  // stays playable if the encoder dies.
  const std::string options = fmt::format(
      "ffmpeg -loglevel error -xerror -y -f rawvideo -pixel_format rgb0 -video_size {} -framerate {} -i "
      "pipe:0 "
      "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
      "-c:v libx264 -preset veryfast -crf 17 -g {} -movflags +frag_keyframe+delay_moov -f mp4",
      to_text(size), frames_per_second, 2 * frames_per_second);
  const auto words = split(options, ' ');
  std::vector<std::string> command(words.begin(), words.end());
  // The prefix keeps a name with a colon or a leading dash from meaning anything else.
  command.push_back("file:" + file.string());
  return command;
}

class Video final : public Recorder {
 public:
  explicit Video(std::vector<std::string> command)
      : ffmpeg_(std::move(command), "Install the ffmpeg package, or record PNG frames.") {}

  void add(Pixels pixels) override {
    if (ffmpeg_.write(pixels)) return;
    ffmpeg_.wait();
    throw Error::failure(ffmpeg_.failure());
  }

  void finish() override {
    if (ffmpeg_.wait() != 0) throw Error::failure(ffmpeg_.failure());
  }

 private:
  Process ffmpeg_;
};

}  // namespace

std::unique_ptr<Recorder> open_video(const Path& file, Size size, int frames_per_second) {
  return std::make_unique<Video>(command_for(file, size, frames_per_second));
}

}  // namespace myxo
