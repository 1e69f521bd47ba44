#pragma once

#include <vector>

#include "app/live/handwork.hpp"
#include "base/files.hpp"

namespace myxo {

// What an autosave says about itself, in a small file beside the run.
struct RunNote {
  // How the window parted from the run, which decides when it is offered again.
  enum class Ending : std::uint8_t {
    crash,     // The next window offers it until it is restored or discarded.
    quit,      // The next window offers it, and so does its scene.
    left,      // Its scene offers it.
    set_aside  // It is only listed.
  };

  // Version 1.0.0 wrote no note, and left a run only when it crashed.
  static RunNote read(const Path& folder);
  void write(const Path& folder) const;
  // "drawing, timeline and settings".
  std::string contents() const;

  std::string origin;  // The built-in scene or the file that the user had opened.
  std::string title;
  Handwork handwork;
  Ending ending = Ending::crash;
  std::optional<std::uint64_t> step;
  std::string digest;  // Of the origin's files, if their texts were the ones that ran.
};

// An autosave that no window is using.
struct KeptRun {
  Path file;  // A snapshot, or a scene with its take.
  RunNote note;
  double age = 0;  // In seconds.

  Path folder() const { return file.parent_path(); }
};

// The latest first.
std::vector<KeptRun> kept_runs();
// Removes those that are over 30 days old, and the oldest of the rest while they take more than `room` bytes.
// It spares the latest, and any that a crash has left.
void prune_kept_runs(std::uint64_t room = 2'000'000'000);
bool is_autosave(const Path& file);

}  // namespace myxo
