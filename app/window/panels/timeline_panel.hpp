#pragma once

#include "app/window/panels/timeline_music.hpp"
#include "app/window/panels/timeline_titles.hpp"
#include "app/window/panels/timeline_toolbar.hpp"

namespace myxo {

// The film's titles, music and keyframes, docked under the world. Each parameter has a track, and so has the
// camera.
class TimelinePanel {
 public:
  TimelinePanel(OpenScene& scene, Playback& playback, KeyframeEditor& keyframes, Viewport& viewport,
                MusicPlayer& music, FileDialog& dialog)
      : scene_(scene),
        playback_(playback),
        keyframes_(keyframes),
        details_(scene, keyframes, viewport),
        toolbar_(scene, playback, keyframes, music, dialog, details_),
        titles_(keyframes, viewport) {}

  // The height is zero while the panel is closed.
  float height(float width) const;
  void draw(ImVec2 corner, float width);

 private:
  void draw_dock(ImVec2 corner, ImVec2 size);

  OpenScene& scene_;
  Playback& playback_;
  KeyframeEditor& keyframes_;
  TimelineDetails details_;
  TimelineToolbar toolbar_;
  TimelineTitles titles_;
  TimelineMusic music_{scene_, keyframes_};
  TimelineTracks tracks_{scene_, playback_, keyframes_};
  double seconds_shown_ = 1;
};

}  // namespace myxo
