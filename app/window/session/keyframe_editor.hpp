#pragma once

#include "app/window/session/timeline_selection.hpp"
#include "app/window/session/undo_history.hpp"
#include "studio/script/timeline.hpp"

namespace myxo {

struct Sound;

// Whether a parameter has keyframes, or follows the music instead. One that restarts the run can do neither.
enum class KeyState : std::uint8_t { impossible, none, elsewhere, at_playhead, follows };

// Edits the timeline. Any one of the camera's parameters stands for all of them. An edit that is refused
// becomes a message.
class KeyframeEditor {
 public:
  KeyframeEditor(OpenScene& scene, Playback& playback, UndoHistory& history)
      : scene_(scene), playback_(playback), history_(history) {}

  const Timeline& timeline() const { return scene_.run().script().timeline; }
  // It is empty if what was selected has gone.
  const TimelineSelection& selection() const;
  void select(TimelineSelection selection) { selection_ = std::move(selection); }
  // Something must be selected. Removing the music also removes its followers.
  void remove_selection();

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

  // Adds a title round the playhead, and selects it. Returns whether it did.
  bool add_title();
  // Returns whether the title was accepted.
  bool set_title(std::size_t index, const Title& title);
  // Selects a title, and moves the playhead to it unless it is fully shown.
  void show_title(std::size_t index);

  bool set_music(const Sound& sound);
  void set_music_start(double seconds);
  // Makes a parameter follow the music in place of its keys, from its present value to a suggested one.
  void follow(const std::string& name, Signal signal);
  void set_follower_value(const std::string& name, bool is_loud, const std::string& text);

  // Pauses, and seeks to the same second of the new film. Returns whether the timeline was accepted.
  bool set_timeline(const Timeline& edited);

 private:
  void explain_follower(const std::string& name);
  Parameters values_with(const std::string& name, const std::string& text) const;
  // Gives the timeline a length that reaches at least to `seconds`.
  void make_room(Timeline& edited, double seconds) const;
  double time_for_key(const std::string& name) const;
  void put_keys(const std::string& name, const Parameters& values);
  void edit_key(const std::string& name, double seconds, const std::function<void(Keyframe&)>& edit);

  OpenScene& scene_;
  Playback& playback_;
  UndoHistory& history_;
  TimelineSelection selection_;
};

}  // namespace myxo
