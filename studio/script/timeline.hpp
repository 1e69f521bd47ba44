#pragma once

#include <array>

#include "sim/parameters/parameters.hpp"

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

  // Returns the index of the first later keyframe, or the number of keyframes if there is none.
  std::size_t next_after(double seconds) const;
  // Returns the time until which the value stays as it is at `seconds`. It may be `seconds` itself, or
  // infinity.
  double still_until(double seconds) const;

  bool operator==(const Track&) const = default;
};

inline constexpr std::array<const char*, 3> camera_parameters{"view.zoom", "view.x", "view.y"};
bool is_camera_parameter(std::string_view name);

struct Timeline {
  static constexpr double longest = 10'000;

  double length = 0;  // In seconds. At 0, the film ends with the last keyframe or with the take.
  std::vector<Track> tracks;

  bool empty() const { return tracks.empty() && length == 0; }
  const Track* find(std::string_view name) const;
  double last_key() const;
  // The parameter must have a track.
  Value value_at(const Parameter& parameter, double seconds) const;

  // Adds a keyframe, replacing any at the same time.
  void put(const std::string& name, const Keyframe& key);
  // Removes a keyframe, and its track too if that leaves the track empty.
  void remove(std::string_view name, double seconds);

  bool operator==(const Timeline&) const = default;
};

}  // namespace myxo
