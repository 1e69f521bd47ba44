#pragma once

#include "app/window/panels/timeline_details.hpp"
#include "app/window/session/music_player.hpp"
#include "app/window/toolkit/file_dialog.hpp"
#include "app/window/widgets/parameter_controls.hpp"

namespace myxo {

// The buttons above the tracks, which add keys, titles and music, edit the selected key, and set the length
// of the film.
class TimelineToolbar {
 public:
  TimelineToolbar(OpenScene& scene, Playback& playback, KeyframeEditor& keyframes, MusicPlayer& music,
                  FileDialog& dialog, TimelineDetails& details)
      : scene_(scene),
        playback_(playback),
        keyframes_(keyframes),
        music_(music),
        dialog_(dialog),
        details_(details) {}

  void draw(bool is_narrow, float label_width);

 private:
  void draw_key_menu(float width);
  void draw_title_and_music_buttons(bool has_labels);
  void draw_selected_key(const SelectedKey& selected);
  void draw_length();

  OpenScene& scene_;
  Playback& playback_;
  KeyframeEditor& keyframes_;
  MusicPlayer& music_;
  FileDialog& dialog_;
  TimelineDetails& details_;
  ParameterControls controls_;
};

}  // namespace myxo
