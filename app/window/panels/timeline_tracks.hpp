#pragma once

#include "app/window/session/keyframe_editor.hpp"

namespace myxo {

// Converts between the film's seconds and the window's pixels.
struct TimeAxis {
  float left = 0;
  float width = 1;
  double seconds = 1;
  float label_width = 0;  // The tracks' labels lie to the left of the axis.

  float x_of(double time) const { return left + (width * static_cast<float>(time / seconds)); }
  double time_under_cursor() const;
  // Rounds to tenths of a second, or with Shift to hundredths.
  static double snapped(double time);
  // Draws the background of a row.
  void draw_lane(float top) const;
};

// The timeline's ruler, its tracks with their keys, and the actions of the take.
class TimelineTracks {
 public:
  TimelineTracks(OpenScene& scene, Playback& playback, KeyframeEditor& keyframes)
      : scene_(scene), playback_(playback), keyframes_(keyframes) {}

  static float row_height();
  // Followers are left out.
  static std::vector<const Track*> rows_of(const Timeline& timeline);

  void draw_ruler(const TimeAxis& axis);
  void draw_row(const Timeline& timeline, const Track& track, const TimeAxis& axis);
  void draw_take(const TimeAxis& axis);

 private:
  void draw_key(const Track& track, const Keyframe& key, const TimeAxis& axis, float middle);
  void move_playhead(double position);

  OpenScene& scene_;
  Playback& playback_;
  KeyframeEditor& keyframes_;
  std::optional<double> dragged_to_;
};

}  // namespace myxo
