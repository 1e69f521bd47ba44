#pragma once

#include <array>
#include "sim/parameters/common_parameters.hpp"

#include "sim/parameters/parameters.hpp"
#include "studio/music/music.hpp"
#include "studio/script/title.hpp"

namespace myxo {

// How a value moves to a keyframe from the one before.
enum class Easing : std::uint8_t { smooth, linear, ease_in, ease_out, jump };
inline constexpr std::array<const char*, 5> easing_names{"smooth", "linear", "ease-in", "ease-out", "jump"};

// Returns the fraction of the way that is covered at the fraction `share` of the time.
double eased(Easing easing, double share);

// Interpolates between two values. A value that cannot be interpolated, such as a choice, stays at `from`.
// For a parameter that affects the run, the result is the same on every host.
Value blend(const Parameter& parameter, const Value& from, const Value& to, double share);

struct Keyframe {
  double seconds = 0;
  Value value;
  Easing easing = Easing::smooth;

  bool operator==(const Keyframe&) const = default;
};

// The keyframes of one parameter, sorted by time. There is at least one, and no two share a time.
struct Track {
  std::string name;
  std::vector<Keyframe> keys;
  // If this is set, the track is a follower. The signal's level then stands in for the time, and there are
  // two keyframes: the quiet value at 0, and the loud value at 1.
  std::optional<Signal> follows;

  // Returns the index of the first later keyframe, or the number of keyframes if there is none.
  std::size_t next_after(double seconds) const;

  bool operator==(const Track&) const = default;
};

struct Timeline {
  static constexpr double longest = 10'000;
  static constexpr std::size_t most_titles = 100;

  double length = 0;  // In seconds. At 0, the film ends with the last keyframe or title, or with the take.
  std::vector<Track> tracks;
  std::vector<Title> titles;
  std::optional<Music> music;  // Without it, followers keep their quiet values.

  bool has_content() const { return !tracks.empty() || !titles.empty() || music; }
  bool empty() const { return !has_content() && length == 0; }
  bool has_followers() const;
  const Track* find(std::string_view name) const;
  // The time of the last keyframe, or of the end of the last title.
  double last_key() const;
  // The parameter must have a track.
  Value value_at(const Parameter& parameter, double seconds) const;
  // Returns the time until which a track's value stays as it is at `seconds`. It may be `seconds` itself, or
  // infinity.
  double still_until(const Track& track, double seconds) const;
  // The time after which a track's value no longer changes.
  double end_of(const Track& track) const;
  std::vector<ShownTitle> titles_at(double seconds) const;
  float opacity_of(const Title& title, double seconds) const;

  // If the file holds the piece that is already there, that keeps its curves and its start, and so the run
  // stays the same.
  void set_music(const Path& file, std::shared_ptr<const MusicCurves> curves);
  // Makes a parameter follow the music, in place of any keyframes.
  void follow(const std::string& name, Signal signal, const Value& quiet, const Value& loud);
  // Adds a keyframe, replacing any at the same time. The parameter must not follow the music.
  void put(const std::string& name, const Keyframe& key);
  // Removes a keyframe, and its track too if that leaves the track empty.
  void remove(std::string_view name, double seconds);

  bool operator==(const Timeline&) const = default;
};

}  // namespace myxo
