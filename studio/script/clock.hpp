#pragma once

#include <cstdint>
#include <vector>

namespace myxo {

class Parameters;
struct Script;

// The step that a moment lies in. Life's last generations round to 2^64 as doubles, which is past them all.
inline std::uint64_t whole_step(double playhead) {
  return playhead < 0x1p64 ? static_cast<std::uint64_t>(playhead) : UINT64_MAX;
}

// Converts between steps and the seconds of a film. The speed's keyframes decide this if there are any, or
// else the take's paces, or else the initial speed.
// Keyframes change the world through this conversion, so its arithmetic must be the same on every host, and
// adding a pace must not change the time of any earlier step.
class Clock {
 public:
  // A speed is in steps a frame at this rate, whatever the frame rate of the film.
  static constexpr double frames_a_second = 30;

  Clock(const Script& script, const Parameters& initial_parameters);

  double seconds_at(double step) const;
  double step_at(double seconds) const;
  // Returns a whole step that is certainly no later than this time.
  std::uint64_t step_before(double seconds) const;
  double pace_at(double step) const { return segment_at(step).pace; }

 private:
  // A stretch of constant pace, which begins at this step and time.
  struct Segment {
    double step = 0;
    double seconds = 0;
    double pace = 0;
  };

  const Segment& segment_at(double step) const;

  std::vector<Segment> segments_;
};

}  // namespace myxo
