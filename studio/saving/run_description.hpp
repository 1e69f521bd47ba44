#pragma once

#include <functional>

#include "sim/simulation.hpp"

namespace myxo {

class Run;

// What is written down of a run, besides its state.
struct RunDescription {
  static RunDescription of(Run& run);
  // Of the settings as they now stand, and nothing of how they came about.
  static RunDescription of_settings(const Simulation& simulation) {
    return {simulation, simulation.parameters()};
  }

  const Simulation& simulation;
  const Parameters& initial_parameters;
  const Run* run = nullptr;  // For its take and timeline.
  bool is_replayable = false;
};

// A file that a scene names.
struct NamedFile {
  std::string key;   // Of the setting that names it: "rules", "load.walls".
  std::string name;  // What to call a copy. It says what the file is for, and ends as the file does.
  Path path;         // Empty if no file holds it now.
  bool is_text = false;
  std::function<std::string()> read;  // It may outlive the simulation, and be called on any thread.
};

// How the scene's text is to name a file. An empty name leaves the file out.
using FileNamer = std::function<std::string(const NamedFile&)>;

enum class BuiltIns : std::uint8_t { extend, copy };

// One TOML text for the scene with the description's values and script, and the comments of the files that it
// takes the place of.
std::string scene_text(const RunDescription& description, BuiltIns built_ins, const FileNamer& name_file);

// A warning for each loaded file that has gone, and that `scene_text` therefore leaves out.
std::vector<std::string> lost_loads(const RunDescription& description);
std::string left_out(const Path& loaded, std::string_view cause);

NamedFile picture_file(const Picture& picture, const std::string& stem);

}  // namespace myxo
