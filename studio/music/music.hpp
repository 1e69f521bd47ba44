#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/files.hpp"

namespace myxo {

// What a parameter can follow in a piece of music.
enum class Signal : std::uint8_t { loudness, bass, middle, treble, beats };
inline constexpr std::array<const char*, 5> signal_names{"loudness", "bass", "middle", "treble", "beats"};

// The level of each signal through a piece of music, from 0 to 255. All the curves have the same length.
struct MusicCurves {
  static constexpr int points_a_second = 60;

  std::array<std::vector<std::uint8_t>, signal_names.size()> levels;

  const std::vector<std::uint8_t>& of(Signal signal) const {
    return levels.at(static_cast<std::size_t>(signal));
  }
  double seconds() const { return static_cast<double>(levels.front().size()) / points_a_second; }
  // Whether the two come from the same piece. Decoders differ a little, so they need not be equal.
  bool resembles(const MusicCurves& other) const;

  bool operator==(const MusicCurves&) const = default;
};

// The music of a film. A run reads only the curves, so it needs neither the file nor a decoder.
struct Music {
  static constexpr int longest_minutes = 15;

  Path file;
  std::shared_ptr<const MusicCurves> curves;  // Never null.
  double start = 0;  // The second of the piece at which the film begins. Below 0, the music comes in later.

  // The second of the film at which the music ends.
  double end() const { return curves->seconds() - start; }
  // Returns a signal's level at a second of the film, from 0 to 1. It is the same on every host.
  double level(Signal signal, double seconds) const;

  bool has_levels_of(const Music& other) const;
  bool operator==(const Music& other) const { return file == other.file && has_levels_of(other); }
};

}  // namespace myxo
