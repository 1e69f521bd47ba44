#pragma once

#include "app/window/panels/timeline_tracks.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

// The titles, as bars on the timeline that are dragged to time them, and as boxes in the picture that are
// dragged to place them.
class TimelineTitles {
 public:
  TimelineTitles(KeyframeEditor& keyframes, Viewport& viewport)
      : keyframes_(keyframes), viewport_(viewport) {}

  // Titles that overlap in time get rows of their own.
  static std::size_t row_count(const Timeline& timeline);
  void draw_rows(const Timeline& timeline, const TimeAxis& axis);
  // Call this outside any panel.
  void draw_boxes();

 private:
  enum class Grip : std::uint8_t { start, middle, end };

  void draw_bar(const Title& title, std::size_t index, const TimeAxis& axis, float top);
  void draw_box(const Title& title, std::size_t index);
  // Call this after a title's button. Returns how far it has been dragged, once that is more than a click.
  std::optional<ImVec2> drag_distance();

  KeyframeEditor& keyframes_;
  Viewport& viewport_;
  Grip grip_ = Grip::middle;
  bool is_dragged_ = false;
};

}  // namespace myxo
