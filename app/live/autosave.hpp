#pragma once

#include <future>

#include "app/live/kept_runs.hpp"
#include "studio/saving/run_description.hpp"

namespace myxo {

// A folder that holds an autosaved run or text, with a lock that the system lifts when its window ends,
// however that happens.
class AutosaveFolder {
 public:
  static std::unique_ptr<AutosaveFolder> make();
  // The file that holds the folder's run, if it has one.
  static Path run_in(const Path& folder);

  explicit AutosaveFolder(Path path);
  AutosaveFolder(const AutosaveFolder&) = delete;
  AutosaveFolder& operator=(const AutosaveFolder&) = delete;
  // It leaves the files, since a window that ends by an error unwinds too.
  ~AutosaveFolder();

  const Path& path() const { return path_; }
  // False if another window is using the folder, and then `remove` does nothing.
  bool is_locked() const { return is_locked_; }
  void remove() const;

 private:
  Path path_;
  int lock_;
  bool is_locked_;
};

// Keeps the window's run on disk, in case it crashes or is left unsaved: a snapshot of a small world, and
// otherwise the scene with its take.
class Autosave {
 public:
  // It takes the state at once, and leaves compressing and writing to a thread. Throws what the last one met.
  void save(Simulation& simulation, const RunDescription& description, const RunNote& note);
  // Saves the run and waits until it is on the disk. It then stays there as a kept run, and later saves go to
  // another folder.
  void keep(Simulation& simulation, const RunDescription& description, const RunNote& note);
  // For a run that holds nothing worth keeping.
  void discard();

 private:
  std::unique_ptr<AutosaveFolder> folder_;
  std::future<void> writing_;
};

}  // namespace myxo
