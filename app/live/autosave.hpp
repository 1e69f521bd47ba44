#pragma once

#include <future>

#include "app/live/autosave_folder.hpp"
#include "app/live/recoverable_runs.hpp"
#include "studio/saving/run_description.hpp"

namespace myxo {

// The file that holds the run in an autosave's folder. It may not exist.
Path autosaved_run_in(const Path& folder);

// Keeps the window's run on disk, in case it crashes or is left unsaved: a snapshot of a small world, and
// otherwise the scene with its take.
class Autosave {
 public:
  // Copies the state at once, and compresses and writes it on a thread. Throws if the previous save failed.
  void save(Simulation& simulation, const RunDescription& description, const RecoveryInfo& info);
  // Saves the run and waits until it is on the disk. It stays there as a recoverable run, and later saves go
  // to another folder.
  void keep(Simulation& simulation, const RunDescription& description, const RecoveryInfo& info);
  // Deletes the autosave.
  void discard();

 private:
  std::unique_ptr<AutosaveFolder> folder_;
  std::future<void> writing_;
};

}  // namespace myxo
