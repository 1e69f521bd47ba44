#pragma once

#include "studio/music/music.hpp"

namespace myxo {

// One instant of sound: the left channel, then the right.
using SoundSample = std::array<std::int16_t, 2>;

// An audio file that has been decoded and measured.
struct Sound {
  static constexpr int samples_a_second = 48'000;

  Path file;
  std::vector<SoundSample> samples;
  std::shared_ptr<const MusicCurves> curves;
  std::vector<std::string> warnings;

  // There is silence before the start and after the end.
  SoundSample at(std::int64_t index) const {
    return index >= 0 && index < std::ssize(samples) ? samples[index] : SoundSample{};
  }
};

// Whether the file's extension is that of a format with sound.
bool is_audio_file(const Path& file);

// Decodes a file through ffmpeg. It refuses one that is broken, silent or too long.
std::shared_ptr<const Sound> decode_sound(const Path& file);
// Decodes a film's music again, and also refuses a file that has gone or now holds another piece.
std::shared_ptr<const Sound> decode_sound(const Music& music);

}  // namespace myxo
