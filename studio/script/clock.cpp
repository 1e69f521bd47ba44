#include "studio/script/clock.hpp"

#include <algorithm>
#include <cmath>

#include "studio/script/script.hpp"

namespace myxo {
namespace {

// Without this rounding, step 90 at 30 steps a second might fall just short of a keyframe at 3 seconds.
double in_millionths(double number) {
  return std::round(number * 1e6) / 1e6;
}

}  // namespace

Clock::Clock(const Script& script, const Parameters& initial_parameters) {
  const Parameter& speed = initial_parameters.at("view.speed");
  segments_.push_back(
      {static_cast<double>(script.take.first_step), 0, frames_a_second * std::get<double>(speed.value)});
  const Track* track = script.timeline.find(speed.name);
  if (track == nullptr) {
    for (const auto& [step, pace] : script.take.paces) {
      const Segment last = segments_.back();
      if (step >= last.step)
        segments_.push_back({step, last.seconds + ((step - last.step) / last.pace), pace});
    }
    return;
  }
  for (int frame = 0; frame <= (script.timeline.end_of(*track) * frames_a_second) + 1; ++frame) {
    const double seconds = frame / frames_a_second;
    const double middle = (frame + 0.5) / frames_a_second;
    const double pace = frames_a_second * std::get<double>(script.timeline.value_at(speed, middle));
    const Segment last = segments_.back();
    if (pace != last.pace)
      segments_.push_back({last.step + ((seconds - last.seconds) * last.pace), seconds, pace});
  }
}

const Clock::Segment& Clock::segment_at(double step) const {
  return *std::prev(
      std::ranges::upper_bound(segments_.begin() + 1, segments_.end(), step, {}, &Segment::step));
}

double Clock::seconds_at(double step) const {
  const Segment& segment = segment_at(step);
  return in_millionths(segment.seconds + ((step - segment.step) / segment.pace));
}

double Clock::step_at(double seconds) const {
  const Segment& segment = *std::prev(
      std::ranges::upper_bound(segments_.begin() + 1, segments_.end(), seconds, {}, &Segment::seconds));
  const double step = segment.step + (std::max(seconds - segment.seconds, 0.0) * segment.pace);
  // A time that `seconds_at` has rounded must lead back to its step.
  const double slack = std::min(0.5, 1e-6 * std::max(segment.pace, 1.0));
  return std::abs(step - std::round(step)) <= slack ? std::round(step) : step;
}

std::uint64_t Clock::step_before(double seconds) const {
  return static_cast<std::uint64_t>(std::min(step_at(seconds - 1e-5), 1e18));
}

}  // namespace myxo
