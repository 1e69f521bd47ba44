#pragma once

#include "app/window/session/undo_history.hpp"
#include "studio/script/timeline.hpp"

namespace myxo {

// Whether a parameter has keyframes. One that restarts the run cannot have any.
enum class KeyState : std::uint8_t { impossible, none, elsewhere, at_playhead };

// Edits the timeline. Any one of the camera's parameters stands for all of them. An edit that is refused
// becomes a message.
class KeyframeEditor {
 public:
  KeyframeEditor(OpenScene& scene, Playback& playback, UndoHistory& history)
      : scene_(scene), playback_(playback), history_(history) {}

  KeyState state_of(const std::string& name) const;
  // Adds a key at the playhead with the parameter's present value, or with the text that `--set` would take.
  void add(const std::string& name);
  void add(const std::string& name, const std::string& text);
  // Removes the key at the playhead if the parameter follows it, and otherwise adds one there.
  void toggle(const std::string& name);

  // `seconds` is the time of the key to edit.
  void remove(const std::string& name, double seconds);
  void move(const std::string& name, double seconds, double to);
  void set_easing(const std::string& name, double seconds, Easing easing);

  // Pauses, and seeks to the same second of the new film.
  void set_timeline(const Timeline& timeline);

 private:
  double time_for_key(const std::string& name) const;
  void put_keys(const std::string& name, const Parameters& values);
  void edit_key(const std::string& name, double seconds, const std::function<void(Keyframe&)>& edit);

  OpenScene& scene_;
  Playback& playback_;
  UndoHistory& history_;
};

}  // namespace myxo
