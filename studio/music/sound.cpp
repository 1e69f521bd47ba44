#include "studio/music/sound.hpp"

#include <algorithm>
#include <fstream>

#include "base/process.hpp"
#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "studio/music/analysis.hpp"
#include "studio/script/title.hpp"

namespace myxo {
namespace {

constexpr std::uint64_t largest_audio_file = 2'000'000'000;
constexpr int longest_seconds = 60 * Music::longest_minutes;
// This is 60 decibels below the loudest sample.
constexpr int quietest_peak = 33;
// These are ffmpeg's names. Playlists are left out, since they lead to other files and may never end.
constexpr const char* audio_formats = "aac,ac3,aiff,ape,asf,au,avi,caf,flac,matroska,mov,mp3,ogg,w64,wav,wv";

void check_audio_file(const Path& file) {
  std::error_code problem;
  if (!std::filesystem::exists(file, problem)) throw Error::input({file}, "there is no such audio file");
  if (!std::filesystem::is_regular_file(file, problem))
    throw Error::input({file}, "is not an audio file",
                       "Music cannot come from a folder, a pipe or a device.");
  const std::uint64_t size = std::filesystem::file_size(file, problem);
  if (size == 0) throw Error::input({file}, "is empty");
  if (size > largest_audio_file) {
    throw Error::input({file}, fmt::format("is {}, and the limit for an audio file is {}", format_bytes(size),
                                           format_bytes(largest_audio_file)));
  }
  if (!code_points(std::filesystem::absolute(file).string()))
    throw Error::input({file}, "its path is not UTF-8, so a scene could not name it", "Rename it.");
}

// It stops just past the limit, however long the file is. The prefix keeps a name from meaning anything else.
std::vector<std::string> decoder_command(const Path& file, const Path& output) {
  const std::string options =
      fmt::format("-map 0:a:0 -t {} -ac 2 -ar {} -f s16le", longest_seconds + 1, Sound::samples_a_second);
  std::vector<std::string> command{"ffmpeg",
                                   "-nostdin",
                                   "-loglevel",
                                   "level+warning",
                                   "-protocol_whitelist",
                                   "file",
                                   "-format_whitelist",
                                   audio_formats,
                                   "-i",
                                   "file:" + file.string()};
  for (const std::string_view word : split(options, ' ')) command.emplace_back(word);
  command.push_back("file:" + output.string());
  return command;
}

Error decoder_error(const Path& file, const Process& ffmpeg) {
  const std::string said = ffmpeg.errors();
  if (said.find("matches no streams") != std::string::npos) return Error::input({file}, "has no sound in it");
  const bool is_unknown =
      said.find("whitelist") != std::string::npos || said.find("Invalid") != std::string::npos;
  return Error::input({file}, "is damaged, or is not an audio file",
                      is_unknown || said.empty()
                          ? "Myxo reads WAV, MP3, FLAC, Ogg, Opus, M4A and the sound of a video."
                          : fmt::format("ffmpeg says: {}", split(said, '\n').back()));
}

// For a WAV or an MP3 that has been cut off, ffmpeg only warns. It gives the same warning for a whole WAV
// that does not state its length.
bool reports_damage(const std::string& said) {
  const auto says = [&](const char* words) { return said.find(words) != std::string::npos; };
  return says("[error]") || says("filesize and duration do not match") ||
         (says("Packet corrupt") && !says("Ignoring maximum wav data size"));
}

std::vector<SoundSample> read_samples(const Path& raw, const Path& file) {
  const std::uint64_t count = std::filesystem::file_size(raw) / sizeof(SoundSample);
  if (count > std::uint64_t{longest_seconds} * Sound::samples_a_second) {
    throw Error::input({file},
                       fmt::format("lasts more than {} minutes, which is the limit", Music::longest_minutes),
                       "Cut out the part that you need.");
  }
  std::vector<SoundSample> samples(count);
  std::ifstream stream(raw, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(samples.data()),
                   static_cast<std::streamsize>(count * sizeof(SoundSample))))
    throw Error::system("cannot read the decoded sound");
  return samples;
}

bool is_audible(const SoundSample& sample) {
  return std::max(std::abs(sample[0]), std::abs(sample[1])) >= quietest_peak;
}

}  // namespace

bool is_audio_file(const Path& file) {
  constexpr std::array extensions{".aac",  ".ac3",  ".aif", ".aiff", ".ape",  ".au",  ".avi", ".caf",
                                  ".flac", ".m4a",  ".mka", ".mkv",  ".mov",  ".mp3", ".mp4", ".oga",
                                  ".ogg",  ".opus", ".w64", ".wav",  ".webm", ".wma", ".wv"};
  return std::ranges::count(extensions, extension_of(file)) > 0;
}

std::shared_ptr<const Sound> decode_sound(const Path& file) {
  check_audio_file(file);
  const auto sound = std::make_shared<Sound>(Sound{std::filesystem::absolute(file)});
  const TemporaryFolder folder;
  const Path raw = folder.path() / "sound";
  Process ffmpeg(decoder_command(sound->file, raw), "Install the ffmpeg package, which decodes music.");
  if (ffmpeg.wait() != 0) throw decoder_error(file, ffmpeg);
  sound->samples = read_samples(raw, file);
  if (sound->samples.empty()) throw Error::input({file}, "is damaged, or has no sound in it");
  if (std::ranges::none_of(sound->samples, is_audible))
    throw Error::input({file}, "is silent from start to end");
  sound->curves = std::make_shared<MusicCurves>(analyse(sound->samples));
  if (reports_damage(ffmpeg.errors())) {
    sound->warnings.push_back(fmt::format("{}: part of it is damaged, and {:.1f} seconds could be read",
                                          file.string(), sound->curves->seconds()));
  }
  return sound;
}

std::shared_ptr<const Sound> decode_sound(const Music& music) {
  std::error_code ignored;
  if (!std::filesystem::exists(music.file, ignored))
    throw Error::input({music.file}, "the music file has gone");
  std::shared_ptr<const Sound> sound = decode_sound(music.file);
  if (!sound->curves->resembles(*music.curves))
    throw Error::input({music.file}, "the music file has changed since it was added to the scene");
  return sound;
}

}  // namespace myxo
