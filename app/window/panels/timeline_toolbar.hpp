#pragma once

#include "app/window/panels/timeline_tracks.hpp"
#include "app/window/widgets/parameter_controls.hpp"

namespace myxo {

// The buttons above the tracks, which add keys, edit the selected one, and set the length of the film.
class TimelineToolbar {
 public:
  TimelineToolbar(OpenScene& scene, Playback& playback, KeyframeEditor& keyframes,
                  std::optional<SelectedKey>& selected)
      : scene_(scene), playback_(playback), keyframes_(keyframes), selected_(selected) {}

  void draw(bool is_narrow, float label_width);

 private:
  void draw_key_menu(float width);
  void draw_selected_key();
  void draw_length();

  OpenScene& scene_;
  Playback& playback_;
  KeyframeEditor& keyframes_;
  std::optional<SelectedKey>& selected_;
  ParameterControls controls_;
};

}  // namespace myxo
