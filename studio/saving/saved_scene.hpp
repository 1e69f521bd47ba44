#pragma once

#include "studio/saving/packed_scene.hpp"
#include "studio/saving/run_description.hpp"

namespace myxo {

// Refuses, before any work is done, a file that `save_run` could not write.
void check_save(const Path& file);
// As a snapshot or as a scene, by the file's extension. `passing` and the result are as for `save_scene`.
std::vector<std::string> save_run(Run& run, const Path& file, const std::vector<Path>& passing = {});

// Writes the scene as `toml`. It names the files that it needs where they are. One that is on no disk, or
// that lies in one of the `passing` folders, is written beside it under a name that is free. Returns a
// warning for each loaded file that is left out.
std::vector<std::string> save_scene(const RunDescription& description, const Path& toml,
                                    std::vector<Path> passing = {});

// Puts the present settings, and any rules that are not built in, into a PNG file.
void embed_scene_in_png(const Simulation& simulation, const Path& png);
PackedScene read_screenshot_scene(const Path& png);

}  // namespace myxo
