#pragma once

#include <cstdint>
#include <limits>

namespace myxo {

// Seconds on a clock that never goes back.
double now();

// Holds the frame rate down where the display does not.
class FrameLimiter {
 public:
  void wait(double frames_per_second);

 private:
  double due_ = 0;
};

// Averages over half a second, so that the figures stand still for long enough to be read.
class RateMeter {
 public:
  void add_frame(double seconds, std::uint64_t steps);

  double steps_per_second() const { return steps_per_second_; }
  double seconds_per_frame() const { return seconds_per_frame_; }

 private:
  double seconds_ = 0;
  double steps_ = 0;
  int frames_ = 0;
  double steps_per_second_ = 0;
  double seconds_per_frame_ = 0;
};

// The earliest time at which an idle window must draw again. It is cleared before every frame.
class WakeTimer {
 public:
  void wake_at(double time) { time_ = time < time_ ? time : time_; }
  void clear() { *this = {}; }
  double seconds_left() const { return time_ - now(); }

 private:
  double time_ = std::numeric_limits<double>::infinity();
};

// Limits how often a costly reading of the world is made.
class Throttle {
 public:
  explicit Throttle(double seconds) : seconds_(seconds) {}

  // If it is too soon, this sets the timer so that an idle window still wakes for the reading.
  bool allows(WakeTimer& wake_timer);
  // Call this after the reading. The longer it took, the later the next one is allowed.
  void finish();
  // Allows the next reading at once.
  void allow_now() { due_ = 0; }

 private:
  double seconds_;
  double last_cost_ = 0;
  double began_ = 0;
  double due_ = 0;
};

}  // namespace myxo
