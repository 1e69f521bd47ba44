#pragma once

#include <algorithm>
#include <cmath>

#include "sim/canvas.hpp"

// A picture must look the same at any resolution and frame rate. So its effects are sized and timed with
// these, and pixels decide only how finely it is sampled.
namespace myxo {

// How much the camera sees: the side, in cells, of a square with the area of the frame.
inline double side_in_cells(const View& view) {
  return std::sqrt(static_cast<double>(view.pixels.width) * view.pixels.height) * view.cells_per_pixel;
}

// How far afterglow and levels move on from one frame to the next, counted in frames at the
// playback speed. A world that cannot keep up with that speed goes by the clock, so that its tails still
// fade.
inline float frames_passed(const Parameters& parameters, const Canvas& canvas, std::uint64_t last_step,
                           std::uint64_t step) {
  if (step == last_step) return 0;
  const auto steps = static_cast<double>(std::max(step, last_step) - std::min(step, last_step));
  const double by_steps = steps / std::max(parameters.get<double>("view.speed"), 1.0);
  return std::max(static_cast<float>(by_steps), std::min(30 * canvas.seconds, 1.0F));
}

}  // namespace myxo
