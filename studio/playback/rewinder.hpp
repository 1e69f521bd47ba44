#pragma once

#include <algorithm>
#include <utility>

#include "studio/playback/view_recorder.hpp"

namespace myxo {

// What is needed to bring back a take after a reset, or an action in its past, has dropped it.
struct RunBackup {
  RunRecord record;
  std::optional<Checkpoint> checkpoint;  // It saves replaying the take from its start.
};

// Takes a run back to an earlier step, by way of a checkpoint or, if there is none, of the first step.
// It never steps the world, so the caller steps forward from wherever the run is left.
class Rewinder {
 public:
  Rewinder(ScriptPlayer& player, ViewRecorder& view, Checkpoints& checkpoints)
      : player_(player), view_(view), checkpoints_(checkpoints) {}

  void checkpoint_if_due();
  std::uint64_t earliest_step() const;
  // Moves to the nearest known state at or before `step`. Seeking the present step undoes a step that a fault
  // left unfinished.
  void seek_towards(std::uint64_t step);
  // Null stands for the first step.
  void go_back_to(const Checkpoint* checkpoint);

  // Notes that an edit of the script has changed the run from this step on.
  void mark_changed_from(std::uint64_t step) { first_changed_step_ = std::min(first_changed_step_, step); }
  // Returns the earliest step marked since the last call, or UINT64_MAX. Plots drop their history from there.
  std::uint64_t pop_first_changed_step() { return std::exchange(first_changed_step_, UINT64_MAX); }

  // Returns null if the take does not lead here from the start and no checkpoint is small enough to keep.
  std::shared_ptr<const RunBackup> back_up();
  // The backup must be of the same simulation.
  void restore(const RunBackup& backup);

 private:
  ScriptPlayer& player_;
  ViewRecorder& view_;
  Checkpoints& checkpoints_;
  std::uint64_t first_changed_step_ = UINT64_MAX;
};

}  // namespace myxo
