#pragma once

#include "app/window/session/playback.hpp"

namespace myxo {

// Whether the action is a stamp or the first part of a stroke.
bool begins_stroke(const Action& action);

// Undoes strokes, and brings back takes that were dropped. A restart drops the whole take, and an action
// after a rewind drops the part that came later, so both must go through this class.
class UndoHistory {
 public:
  UndoHistory(OpenScene& scene, Playback& playback) : scene_(scene), playback_(playback) {}

  // Runs `work`, which adds an action to the take.
  void act(const std::function<void()>& work);
  // Calls `prepare` and resets the run. If either throws, the take stays.
  void restart(const std::function<void()>& prepare);
  // Counts an edit that drops nothing from the take, such as a new keyframe.
  void note_edit() { ++edit_count_; }

  // Removes the last stroke or stamp or, if a take has been dropped since that, brings the take back.
  void undo();
  void clear() { dropped_.clear(); }

 private:
  struct DroppedTake {
    std::shared_ptr<const RunBackup> backup;
    std::size_t actions_kept = 0;  // How many of its first actions the next take shares.
    UnsavedChanges unsaved;
    std::uint64_t edit_count = 0;  // The count just after the take was dropped.
  };

  std::size_t actions_done() const;
  bool back_up(std::size_t actions_kept);
  void restore_dropped_take();

  OpenScene& scene_;
  Playback& playback_;
  std::vector<DroppedTake> dropped_;  // The newest is last.
  std::uint64_t edit_count_ = 0;
};

}  // namespace myxo
