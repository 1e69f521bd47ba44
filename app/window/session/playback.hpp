#pragma once

#include "app/window/session/rule_faults.hpp"
#include "app/window/session/step_budget.hpp"

namespace myxo {

// Moves the open scene through time: it plays, steps and seeks. A position is measured in steps, and may lie
// between two. A seek restores a checkpoint and steps on from there, which may take many frames.
class Playback {
 public:
  Playback(const Device& device, OpenScene& scene, RuleFaults& faults);

  // Takes the steps of one frame, and returns how many were played. `seconds` have passed since the last
  // frame.
  std::uint64_t advance(double seconds);

  bool is_playing() const { return playing_; }
  void set_playing(bool playing);
  // Plays as fast as the device can, until the rules halt or the user pauses.
  void run_to_halt();
  bool is_running_to_halt() const { return playing_ && runs_to_halt_; }
  void step_once();
  void step_back();
  // Plays the take and the timeline from the start.
  void replay();

  // Where the run is or, during a seek, where it is going.
  double position() const;
  // `seek` also pauses, and `start_seek` does not.
  void seek(double target);
  void start_seek(double target);
  void cancel_seek() { seek_target_.reset(); }
  // Gives a seek a second to finish, and tells the user if it does not. Returns whether the run may be
  // changed.
  bool wait_for_seek();
  bool is_seeking() const { return seek_target_.has_value(); }
  // Whether a seek has taken long enough for its progress to be shown.
  bool is_seek_slow() const;
  // Whether the last picture should stay on show, because this frame is in the middle of a seek.
  bool freezes_picture() const { return seek_target_ && !shows_preview_; }
  // If a fault has left a step unfinished, seeks to the start of that step.
  void undo_unfinished_step();

  // Like OpenScene::attempt_change, for a change after which steps may be far slower.
  bool change_world(const std::function<void()>& work);
  void forget_step_times();
  // Ends any seek, after the run has begun again.
  void note_restart();
  void note_new_simulation();

 private:
  // Measures the steps a second of free play, which the take logs so that it replays at the same pace.
  struct PaceSample {
    double start = 0;
    double speed = 0;
    double seconds = 0;
  };

  bool follows_clock() const;
  std::uint64_t play_by_clock(double seconds);
  std::uint64_t play_freely(double seconds);
  void continue_seek();
  std::uint64_t spend(StepBudget& budget, double steps);
  bool step(std::uint64_t count);
  double steps_done() const { return static_cast<double>(scene_.simulation().steps_done()); }

  OpenScene& scene_;
  RuleFaults& faults_;
  StepBudget play_budget_;
  StepBudget seek_budget_;
  std::optional<PaceSample> pace_;
  bool playing_ = false;
  bool runs_to_halt_ = false;
  bool was_ended_by_halt_ = false;  // Whether a final halt, and not the user, stopped the playing.
  std::optional<double> seek_target_;
  double seek_began_ = 0;
  double last_preview_ = 0;
  bool shows_preview_ = false;
};

}  // namespace myxo
