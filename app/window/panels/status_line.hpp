#pragma once

#include "app/window/view/viewport.hpp"

namespace myxo {

// The strip along the bottom, with the step, the world's headline measure, the rates and the device.
class StatusLine {
 public:
  StatusLine(const Device& device, OpenScene& scene, Playback& playback, Viewport& viewport,
             const RateMeter& rates, WakeTimer& wake_timer)
      : device_(device),
        scene_(scene),
        playback_(playback),
        viewport_(viewport),
        rates_(rates),
        wake_timer_(wake_timer) {}

  void draw();

 private:
  void read_headline();
  void draw_rates(std::string_view step_name);

  const Device& device_;
  OpenScene& scene_;
  Playback& playback_;
  Viewport& viewport_;
  const RateMeter& rates_;
  WakeTimer& wake_timer_;
  std::optional<Measure> headline_;
  std::uint64_t revision_ = 0;
  Throttle throttle_{0.2};
};

}  // namespace myxo
