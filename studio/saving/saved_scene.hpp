#pragma once

#include "studio/saving/packed_scene.hpp"
#include "studio/saving/run_description.hpp"

namespace myxo {

// Refuses, before any work is done, a file that `save_run` could not write.
void check_save(const Path& file);
// Saves a snapshot or a scene, by the file's extension. `temporary_folders` and the result are as for
// `save_scene`.
std::vector<std::string> save_run(Run& run, const Path& file,
                                  const std::vector<Path>& temporary_folders = {});

// Writes the scene as `toml`, which refers to its other files where they are. A file that is not on disk, or
// that lies in one of the `temporary_folders`, is copied beside it under a free name. Returns a warning for
// each loaded file that is left out.
std::vector<std::string> save_scene(const RunDescription& description, const Path& toml,
                                    std::vector<Path> temporary_folders = {});

// Puts the present settings, and any rules that are not built in, into a PNG file.
void embed_scene_in_png(const Simulation& simulation, const Path& png);
// Does the same, but a run with music or titles gets its timeline and take too, so that it can be replayed.
void embed_scene_in_png(Run& run, const Path& png);
PackedScene read_screenshot_scene(const Path& png);

}  // namespace myxo
