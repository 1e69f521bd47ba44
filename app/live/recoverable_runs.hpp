#pragma once

#include <optional>
#include <vector>

#include "app/live/unsaved_changes.hpp"
#include "base/files.hpp"

namespace myxo {

// The description of an autosave, which is kept in a small file beside it.
struct RecoveryInfo {
  // How the run ended, which decides when a window offers to restore it.
  enum class Ending : std::uint8_t {
    crash,     // Every new window offers it until it is restored or discarded.
    quit,      // It is offered by the next window, and when its scene is opened.
    left,      // It is offered when its scene is opened.
    set_aside  // It is only listed in the menu.
  };

  // A folder without this file counts as a crash, since that is the only autosave that version 1.0.0 left.
  static RecoveryInfo read(const Path& folder);
  void write(const Path& folder) const;
  // Names the unsaved changes, as in "drawing, timeline and settings".
  std::string contents() const;

  std::string origin;  // The built-in scene or the file that the user had opened.
  std::string title;
  UnsavedChanges unsaved;
  Ending ending = Ending::crash;
  std::optional<std::uint64_t> step;
  std::string digest;  // The digest of the origin's files, or empty if the run used other texts.
};

// An autosave that no window is using.
struct RecoverableRun {
  Path file;  // A snapshot, or a scene with its take.
  RecoveryInfo info;
  double age = 0;  // In seconds.

  Path folder() const { return file.parent_path(); }
};

// Returns the newest first.
std::vector<RecoverableRun> recoverable_runs();
// Removes runs that are over 30 days old, and the oldest of the rest while they take more than `room` bytes.
// It never removes the newest, or one that a crash has left.
void prune_recoverable_runs(std::uint64_t room = 2'000'000'000);
bool is_autosave(const Path& file);

}  // namespace myxo
