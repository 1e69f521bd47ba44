#include "render/video.hpp"

#include <algorithm>
#include <utility>

#include "base/process.hpp"
#include "base/text.hpp"
#include "render/video_sound.hpp"

namespace myxo {
namespace {

namespace fs = std::filesystem;

// In bits a second. Fine moving detail looks like noise to an encoder, whose output would be huge without a
// limit.
std::int64_t highest_bit_rate(Size size, int frames_per_second) {
  const std::int64_t pixels = std::int64_t{size.width} * size.height * frames_per_second;
  return std::clamp<std::int64_t>(pixels * 3 / 8, 24'000'000, 1'000'000'000);
}

// Each format is written in self-contained fragments, so that memory use does not grow and a file that is cut
// off still plays.
std::string options_for(std::string_view extension, Size size, int frames_per_second) {
  // One palette for the whole film would need all of its frames in memory first.
  if (extension == ".gif") {
    return "-vf split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
           "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -gifflags 0 -f gif";
  }
  // ffmpeg's own conversion is BT.601, which players would show with shifted colours. From version 7.1 it
  // takes the tags from the frames, so a filter must set them as well as the encoder's options.
  const std::string colours = fmt::format(
      "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_inp,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -g {}",
      2 * frames_per_second);
  if (extension == ".webm") {
    return fmt::format(
        "-vf {} -c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -lag-in-frames 0 -crf 14 -b:v 0 "
        "-cluster_time_limit 250 -f webm",
        colours);
  }
  const Size spare{size.width % 2, size.height % 2};
  const std::string padding =
      spare == Size{0, 0} ? ""
                          : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,",
                                        spare.width, spare.height);
  return fmt::format(
      "-vf {0}{1} -c:v libx264 -preset veryfast -crf 17 -maxrate {2} -bufsize {2} "
      "-movflags +frag_keyframe+delay_moov -frag_duration 250000 -f mp4",
      padding, colours, highest_bit_rate(size, frames_per_second));
}

std::vector<std::string> command_for(std::string_view extension, const Path& file, Size size,
                                     int frames_per_second) {
  const std::string options = fmt::format(
      "ffmpeg -loglevel error -y -f rawvideo -pixel_format rgb0 -video_size {} -framerate {} -i pipe:0 "
      "-flush_packets 1 {}",
      to_text(size), frames_per_second, options_for(extension, size, frames_per_second));
  const auto words = split(options, ' ');
  std::vector<std::string> command(words.begin(), words.end());
  // The prefix keeps a name with a colon or a leading dash from meaning anything else.
  command.push_back("file:" + file.string());
  return command;
}

bool is_non_empty_file(const Path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
}

// An existing .part file may be all that is left of an earlier attempt, so its name is not reused.
Path partial_file_beside(const Path& file) {
  Path partial = first_name(Path(file).replace_extension(".part"), file.extension().string());
  check_output(partial, false);
  return partial;
}

class Video final : public Recorder {
 public:
  Video(const Path& file, Size size, int frames_per_second)
      : extension_(extension_of(file)),
        file_(behind_links(file)),
        partial_(is_non_empty_file(file_) ? partial_file_beside(file_) : file_),
        ffmpeg_(command_for(extension_, partial_, size, frames_per_second),
                "Install the ffmpeg package, or record PNG frames.", Process::Group::own) {}

  void add(Pixels pixels) override {
    ++frames_;
    if (ffmpeg_.write(pixels)) return;
    ffmpeg_.wait();
    throw Error::failure(ffmpeg_.failure(), where_frames_are());
  }

  void add_sound(std::span<const std::byte> samples) override {
    if (!sound_) sound_.emplace();
    sound_->add(samples);
  }

  void finish() override {
    close();
    if (partial_ != file_ && std::rename(partial_.c_str(), file_.c_str()) != 0)
      throw Error::system(fmt::format("cannot rename {} to {}", partial_.string(), file_.string()));
  }

  std::string cut_short() override {
    close();
    return where_frames_are();
  }

  ~Video() override {
    ffmpeg_.wait();
    std::error_code ignored;
    const bool is_useless = frames_ == 0 || !is_non_empty_file(partial_);
    if (is_useless && fs::is_regular_file(fs::symlink_status(partial_, ignored)))
      fs::remove(partial_, ignored);
  }

 private:
  // ffmpeg may fail to write the end of a file and still exit with 0, but it does print an error.
  void close() {
    if (frames_ > 0 && (ffmpeg_.wait() != 0 || !ffmpeg_.errors().empty()))
      throw Error::failure(ffmpeg_.failure(), where_frames_are());
    if (!sound_) return;
    try {
      sound_->join_to(partial_, extension_);
    } catch (const Error& error) {
      throw Error::failure(fmt::format("cannot add the sound: {}", error.what()), where_frames_are());
    }
    sound_.reset();
  }

  std::string where_frames_are() const {
    std::error_code ignored;
    if (frames_ > 0 && fs::is_fifo(partial_, ignored))
      return fmt::format("What was recorded went into the pipe {}.", partial_.string());
    const std::string kept = frames_ > 0 && is_non_empty_file(partial_)
                                 ? fmt::format("What was recorded is in {}", partial_.string())
                                 : "No frame was recorded";
    return partial_ == file_ ? kept + "." : fmt::format("{}, and {} is as it was.", kept, file_.string());
  }

  std::string extension_;
  Path file_;
  Path partial_;  // The file itself, if there is no earlier one.
  Process ffmpeg_;
  std::optional<VideoSound> sound_;
  std::int64_t frames_ = 0;
};

}  // namespace

bool is_video(std::string_view extension) {
  return extension == ".mp4" || extension == ".webm" || extension == ".gif";
}

std::unique_ptr<Recorder> open_video(const Path& file, Size size, int frames_per_second) {
  if (extension_of(file) == ".gif" && frames_per_second > fastest_gif) {
    throw Error::input({file}, fmt::format("a GIF plays at most {} frames a second", fastest_gif),
                       "Lower --fps, or record an .mp4.");
  }
  return std::make_unique<Video>(file, size, frames_per_second);
}

}  // namespace myxo
