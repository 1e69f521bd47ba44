#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "studio/music/sound.hpp"

namespace myxo::test {

// Gives the height of a sound, from -1 to 1, at each time in seconds.
using Wave = std::function<double(double)>;

inline double tone_at(double hertz, double time) {
  return std::sin(2 * std::numbers::pi * hertz * time);
}

// A bass drum at 0.25 seconds, and every half second after.
inline double drum_at(double time) {
  const double since = std::fmod(time + 0.25, 0.5);
  return time < 0.25 ? 0 : 0.8 * tone_at(60, since) * std::exp(-20 * since);
}

inline std::vector<SoundSample> samples_of(const Wave& wave, double seconds) {
  std::vector<SoundSample> samples(std::lround(seconds * Sound::samples_a_second));
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i].fill(
        static_cast<std::int16_t>(32'000 * wave(static_cast<double>(i) / Sound::samples_a_second)));
  return samples;
}

// Returns the bytes of a WAV file. A lower `rate` makes the same samples last longer.
inline std::string wav_of(const Wave& wave, double seconds, std::uint32_t rate = Sound::samples_a_second) {
  const std::vector<SoundSample> samples = samples_of(wave, seconds);
  const auto size = static_cast<std::uint32_t>(samples.size() * sizeof(SoundSample));
  const auto word = [](std::uint32_t number) {
    return std::string(reinterpret_cast<const char*>(&number), 4);
  };
  return "RIFF" + word(size + 36) + "WAVEfmt " + word(16) + word(0x2'0001) + word(rate) + word(4 * rate) +
         word(0x10'0004) + "data" + word(size) +
         std::string(reinterpret_cast<const char*>(samples.data()), size);
}

}  // namespace myxo::test
