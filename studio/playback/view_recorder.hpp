#pragma once

#include "studio/playback/checkpoints.hpp"
#include "studio/playback/script_player.hpp"

namespace myxo {

// Plays and records the parameters of the view: the camera, the look and the speed. They follow the playhead,
// which moves continuously, and they do not change the world.
// Callers set these parameters directly in the table, and `record_changes` finds what differs.
class ViewRecorder {
 public:
  ViewRecorder(ScriptPlayer& player, Checkpoints& checkpoints) : player_(player), checkpoints_(checkpoints) {}

  double playhead() const { return playhead_; }
  // Moves the playhead, and sets the view from the script. Changes that were not recorded first are missed.
  void show_at(double playhead);
  void show_present() { show_at(static_cast<double>(player_.now())); }

  // Adds the user's changes of the view to the take, and marks those parameters as overridden.
  void record_changes();
  // Records how fast the steps from `since` on were seen to pass.
  void record_pace(double since, double steps_a_second);
  // In timeline mode, a change to a parameter that has no recorded values holds for the whole film.
  void set_timeline_mode(bool is_on) { timeline_mode_ = is_on; }

  // An overridden parameter keeps the user's value instead of following the script.
  bool is_overridden(const std::string& name) const { return overridden_.contains(name); }
  const std::set<std::string>& overrides() const { return overridden_; }
  void set_overrides(std::set<std::string> names) { overridden_ = std::move(names); }
  // Ends one parameter's override. The camera's three parameters are released together.
  void release(const std::string& name);
  // Ends every override, and shows what the script gives.
  void return_to_script();

 private:
  void record_value(const Parameter& parameter);
  void record_speed(const Parameter& speed);
  double add_sample(const Parameter& parameter);

  ScriptPlayer& player_;
  Checkpoints& checkpoints_;
  std::vector<Value> shown_;  // Every parameter's value when the view was last set or recorded.
  std::set<std::string> overridden_;
  double playhead_ = 0;
  bool timeline_mode_ = false;
};

}  // namespace myxo
