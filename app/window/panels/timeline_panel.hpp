#pragma once

#include "app/window/panels/timeline_toolbar.hpp"

namespace myxo {

// The keyframes of the run, in a track for each parameter and one for the camera, docked under the world.
class TimelinePanel {
 public:
  TimelinePanel(OpenScene& scene, Playback& playback, KeyframeEditor& keyframes)
      : scene_(scene), playback_(playback), keyframes_(keyframes) {}

  // The height is zero while the panel is closed.
  float height(float width) const;
  void draw(ImVec2 corner, float width);

 private:
  OpenScene& scene_;
  Playback& playback_;
  KeyframeEditor& keyframes_;
  std::optional<SelectedKey> selected_;
  TimelineToolbar toolbar_{scene_, playback_, keyframes_, selected_};
  TimelineTracks tracks_{scene_, playback_, keyframes_, selected_};
  double seconds_shown_ = 1;
};

}  // namespace myxo
