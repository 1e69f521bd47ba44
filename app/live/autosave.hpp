#pragma once

#include <future>

#include "sim/saving/account.hpp"

namespace myxo {

// A folder of autosaves, with a lock that the system lifts when its window ends, however that happens.
class AutosaveFolder {
 public:
  static std::unique_ptr<AutosaveFolder> make();
  // The latest that has a run in it and no window, or null.
  static std::unique_ptr<AutosaveFolder> find_abandoned();

  explicit AutosaveFolder(Path path);
  AutosaveFolder(const AutosaveFolder&) = delete;
  AutosaveFolder& operator=(const AutosaveFolder&) = delete;
  // It leaves the files, since a window that ends by an error unwinds too.
  ~AutosaveFolder();

  const Path& path() const { return path_; }
  Path saved_run() const;
  void remove() const;

 private:
  Path path_;
  int lock_;
  bool is_locked_;
};

// Keeps the window's run on disk, in case it crashes: a snapshot of a small world, and else the scene with
// its take.
class Autosave {
 public:
  // It takes the state at once, and leaves compressing and writing to a thread. Throws what the last one met.
  void save(Simulation& simulation, const Account& account);
  // For a window that is closing as it should.
  void discard();

 private:
  std::unique_ptr<AutosaveFolder> folder_;
  std::future<void> writing_;
};

}  // namespace myxo
