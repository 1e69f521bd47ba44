#pragma once

#include "app/window/session/keyframe_editor.hpp"
#include "app/window/view/viewport.hpp"
#include "app/window/widgets/parameter_controls.hpp"

namespace myxo {

// The row under the timeline's toolbar, with the settings of the selected title, follower or music.
class TimelineDetails {
 public:
  TimelineDetails(OpenScene& scene, KeyframeEditor& keyframes, Viewport& viewport)
      : scene_(scene), keyframes_(keyframes), viewport_(viewport) {}

  void draw(float width);
  // Puts the keyboard in the selected title's words.
  void begin_typing() { wants_keyboard_ = true; }

 private:
  // Words that have been typed, and that are not yet the title's or were refused.
  struct TypedWords {
    std::size_t index = 0;
    std::string replaced;
    std::string text;
    bool is_refused = false;
  };

  void draw_title(std::size_t index, float width);
  void draw_words(std::size_t index, float width);
  void draw_follower(const std::string& name, float width);
  void draw_music(float width);
  // Returns the parameter's new value, if the control gave one that is valid.
  std::optional<Value> control(const Parameter& parameter, float width);

  OpenScene& scene_;
  KeyframeEditor& keyframes_;
  Viewport& viewport_;
  ParameterControls controls_;
  ValueField field_;
  std::optional<TypedWords> typed_;
  std::optional<std::pair<std::size_t, Title>> restyled_;  // A title whose size or colour is being dragged.
  bool wants_keyboard_ = false;
};

}  // namespace myxo
