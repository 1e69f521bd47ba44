#pragma once

#include <functional>

#include "sim/simulation.hpp"

namespace myxo {

class Run;

// What is saved of a run, apart from the world's state.
struct RunDescription {
  static RunDescription of(Run& run);
  // Describes only the current settings, with no take or timeline.
  static RunDescription of_settings(const Simulation& simulation) {
    return {simulation, simulation.parameters()};
  }

  const Simulation& simulation;
  const Parameters& initial_parameters;
  const Run* run = nullptr;  // It supplies the take and the timeline, if it is not null.
  bool is_replayable = false;
  std::string title;  // Unless it is empty, it replaces the scene's own.
};

// A file that a scene names.
struct NamedFile {
  std::string key;   // The key of the setting that names it, such as "rules" or "load.walls".
  std::string name;  // The name for a copy, which says what the file is for and keeps its extension.
  Path path;         // Empty if no file on disk has these contents.
  bool is_text = false;
  std::function<std::string()> read;  // It may outlive the simulation, and be called on any thread.
  bool is_held = false;  // Whether saved work holds a copy of it, even if it could name the file on disk.
};

// Returns the name by which the scene's text refers to a file. An empty name leaves the file out.
using FileNamer = std::function<std::string(const NamedFile&)>;

// Whether a saved scene extends the built-in scene that it came from, or copies its text.
enum class BuiltIns : std::uint8_t { extend, copy };

// Returns one TOML text for the scene, with the description's values and script. It keeps the comments of the
// files that it replaces.
std::string scene_text(const RunDescription& description, BuiltIns built_ins, const FileNamer& name_file);

// A warning for each loaded file that has gone, and that `scene_text` therefore leaves out.
std::vector<std::string> missing_load_warnings(const RunDescription& description);
std::string left_out_warning(const Path& loaded, std::string_view cause);

NamedFile picture_file(const Picture& picture, const std::string& stem);

}  // namespace myxo
