#include "render/video_sound.hpp"

#include "base/process.hpp"
#include "base/text.hpp"
#include "studio/music/sound.hpp"

namespace myxo {

void VideoSound::add(std::span<const std::byte> samples) {
  stream_.write(reinterpret_cast<const char*>(samples.data()), std::ssize(samples));
}

void VideoSound::join_to(const Path& video, std::string_view extension) {
  if (!stream_.flush()) throw Error::failure("cannot write " + samples_.string());
  const bool is_webm = extension == ".webm";
  const Path joined = first_name(Path(video).replace_extension(".sound"), extension);
  std::vector<std::string> command;
  // The prefix keeps a file's name from meaning anything else.
  const auto add_words = [&](const std::string& options, const Path& file) {
    for (const std::string_view word : split(options, ' ')) command.emplace_back(word);
    command.push_back("file:" + file.string());
  };
  add_words(fmt::format("ffmpeg -nostdin -loglevel error -f {} -i", is_webm ? "webm" : "mp4"), video);
  add_words(fmt::format("-f s16le -ar {} -ac 2 -i", Sound::samples_a_second), samples_);
  add_words(is_webm ? "-c:v copy -c:a libopus -b:a 160k -f webm"
                    : "-c:v copy -c:a aac -b:a 256k -movflags +faststart -f mp4",
            joined);

  Process ffmpeg(std::move(command), "Install the ffmpeg package.", Process::Group::own);
  std::error_code problem;
  const bool has_failed = ffmpeg.wait() != 0 || !ffmpeg.errors().empty();
  if (!has_failed) std::filesystem::rename(joined, video, problem);
  if (!has_failed && !problem) return;
  const std::string cause = has_failed ? ffmpeg.failure() : problem.message();
  std::filesystem::remove(joined, problem);
  throw Error::failure(cause);
}

}  // namespace myxo
