#pragma once

#include "app/window/panels/timeline_tracks.hpp"

namespace myxo {

// The timeline's rows for the music, and for each parameter that follows it.
class TimelineMusic {
 public:
  TimelineMusic(OpenScene& scene, KeyframeEditor& keyframes) : scene_(scene), keyframes_(keyframes) {}

  static std::size_t row_count(const Timeline& timeline);
  void draw_rows(const Timeline& timeline, const TimeAxis& axis);

 private:
  void draw_waveform(const Music& music, const TimeAxis& axis);
  void draw_follower(const Timeline& timeline, const Track& track, const TimeAxis& axis);

  OpenScene& scene_;
  KeyframeEditor& keyframes_;
  double dragged_seconds_ = 0;
};

}  // namespace myxo
