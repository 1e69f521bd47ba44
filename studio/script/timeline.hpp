#pragma once

#include <array>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// How a value comes to a key from the one before.
enum class Easing : std::uint8_t { smooth, linear, ease_in, ease_out, jump };
inline constexpr std::array<const char*, 5> easing_names{"smooth", "linear", "ease-in", "ease-out", "jump"};

// The share of the way that is covered at `share` of the time.
double eased(Easing easing, double share);

// Part of the way from one value to another. What has no values between, such as a choice, stays at `from`.
// Unless only the picture depends on the parameter, the result is the same on every host.
Value blend(const Parameter& parameter, const Value& from, const Value& to, double share);

struct Keyframe {
  double seconds = 0;
  Value value;
  Easing easing = Easing::smooth;

  bool operator==(const Keyframe&) const = default;
};

// The keys of one parameter, at different times and in their order. There is at least one.
struct Track {
  std::string name;
  std::vector<Keyframe> keys;

  // The place of the first key that is later, or the number of keys.
  std::size_t next_after(double seconds) const;
  // Until when the value stays what it is at `seconds`. That may be no later, or for ever.
  double still_until(double seconds) const;

  bool operator==(const Track&) const = default;
};

inline constexpr std::array<const char*, 3> camera_parameters{"view.zoom", "view.x", "view.y"};
bool is_camera_parameter(std::string_view name);

struct Timeline {
  static constexpr double longest = 10'000;

  double length = 0;  // In seconds. At 0 the film ends with its last key, or with the take.
  std::vector<Track> tracks;

  bool empty() const { return tracks.empty() && length == 0; }
  const Track* find(std::string_view name) const;
  double last_key() const;
  // The parameter must have a track.
  Value value_at(const Parameter& parameter, double seconds) const;

  // In place of any key at that time.
  void put(const std::string& name, const Keyframe& key);
  // A track goes with its last key.
  void remove(std::string_view name, double seconds);

  bool operator==(const Timeline&) const = default;
};

}  // namespace myxo
