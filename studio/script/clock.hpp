#pragma once

#include <cstdint>
#include <vector>

namespace myxo {

class Parameters;
struct Script;

// Which step a film shows at which second. The keys of the speed decide that if there are any, or else the
// take's paces, or else the speed that the run began with. Keys reach the run through this, so its arithmetic
// is the same on every host, and a pace that is added leaves the times of all earlier steps as they were.
class Clock {
 public:
  // A speed is in steps a frame, and this is the frame that it means, at whatever rate a film is made.
  static constexpr double frames_a_second = 30;

  Clock(const Script& script, const Parameters& initial_parameters);

  double seconds_at(double step) const;
  double step_at(double seconds) const;
  // A whole step that is sure to be no later.
  std::uint64_t step_before(double seconds) const;
  double pace_at(double step) const { return knot_at(step).pace; }

 private:
  struct Knot {
    double step = 0;
    double seconds = 0;
    double pace = 0;
  };

  const Knot& knot_at(double step) const;

  std::vector<Knot> knots_;
};

}  // namespace myxo
