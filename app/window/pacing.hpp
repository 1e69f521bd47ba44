#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

namespace myxo {

// Seconds on a clock that never goes back.
double now();

// Turns a speed in steps a frame into whole steps, and no more of them than leave the panels smooth. A frame
// takes its steps in batches and times each, since a few quick steps say little about many.
class StepBudget {
 public:
  // Takes so many steps and returns the seconds that they took, or nothing if they failed.
  using Stepper = std::function<std::optional<double>(std::uint64_t)>;

  explicit StepBudget(double seconds) : seconds_(seconds) {}

  // Takes the steps of one frame, and returns how many that was.
  std::uint64_t spend(double speed, const Stepper& step);
  // The part of a step that has passed without being taken.
  double owed() const { return owed_; }
  // For a world that has changed, whose steps may be far slower.
  void forget() { largest_batch_ = 1; }

 private:
  double seconds_;
  double largest_batch_ = 1;
  double owed_ = 0;
};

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

// The earliest time at which an idle window must draw again. Whatever needs that sets it in every frame.
class Alarm {
 public:
  void set(double time) { time_ = time < time_ ? time : time_; }
  void clear() { *this = {}; }
  double seconds_left() const { return time_ - now(); }

 private:
  double time_ = std::numeric_limits<double>::infinity();
};

// Spaces out a costly reading of the world.
class Throttle {
 public:
  explicit Throttle(double seconds) : seconds_(seconds) {}

  // If it is too soon, this sets the alarm so that the reading is still made in an idle window.
  bool allows(Alarm& alarm);
  // Says that the reading is made. The longer it took, the later the next is allowed.
  void finish();
  // Allows the next reading at once.
  void waive() { due_ = 0; }

 private:
  double seconds_;
  double last_cost_ = 0;
  double began_ = 0;
  double due_ = 0;
};

}  // namespace myxo
