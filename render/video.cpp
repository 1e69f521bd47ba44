#include "render/video.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "base/text.hpp"

namespace myxo {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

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
  explicit Video(std::vector<std::string> command) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> ends{};
    if (!complaints_ || pipe2(ends.data(), O_CLOEXEC) != 0) throw Error::system("cannot start ffmpeg");
    frames_.reset(fdopen(ends[1], "wb"));

    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complaints_.get()), STDERR_FILENO);
    const int status = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (status != 0) {
      throw Error::failure("cannot start ffmpeg: " + std::generic_category().message(status),
                           "Install the ffmpeg package, or record PNG frames.");
    }
  }

  ~Video() override { wait(); }

  void add(Pixels pixels) override {
    if (frames_ && std::fwrite(pixels.data(), 1, pixels.size(), frames_.get()) == pixels.size()) return;
    wait();
    throw failure();
  }

  void finish() override {
    if (!wait()) throw failure();
  }

 private:
  // Returns whether ffmpeg ended well.
  bool wait() {
    frames_.reset();
    if (process_ != 0) waitpid(std::exchange(process_, 0), &status_, 0);
    return status_ == 0;
  }

  Error failure() const {
    std::array<char, 600> text{};
    const auto length = std::max<ssize_t>(0, pread(fileno(complaints_.get()), text.data(), text.size(), 0));
    const std::string_view said = trim({text.data(), static_cast<std::size_t>(length)});
    return Error::failure(fmt::format("ffmpeg stopped: {}", said.empty() ? "it gave no reason" : said));
  }

  File complaints_{std::tmpfile(), std::fclose};
  File frames_{nullptr, std::fclose};
  pid_t process_ = 0;
  int status_ = 0;
};

}  // namespace

std::unique_ptr<Recorder> open_video(const Path& file, Size size, int frames_per_second) {
  return std::make_unique<Video>(command_for(file, size, frames_per_second));
}

}  // namespace myxo
