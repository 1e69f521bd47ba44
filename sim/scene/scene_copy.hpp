#pragma once

#include "sim/scene/scene_file.hpp"

namespace myxo {

// The texts of NAME.toml and of NAME.cl or NAME.pli, for a scene that needs no other scene.
struct SceneCopy {
  std::string toml;
  std::optional<std::string> rules;
};

// `texts` are in the order of SceneSource::texts. The copy runs as they do, wherever it is put, and keeps
// their comments. Pictures and other data are not copied: it names them by their full paths.
SceneCopy copy_scene(const std::vector<SceneText>& texts, const std::string& name);

// One text for these TOML files with `changes` on top, which must give anew every path that is in them. The
// tables that are `left_out` come from `changes` alone.
std::string merge_scenes(const std::vector<SceneText>& texts, const std::string& changes,
                         const std::vector<std::string>& left_out, bool is_of_system);

// Writes the copy as `toml`, with the rules beside it, and returns their file. Refuses to replace either.
std::optional<Path> write_copy(const std::vector<SceneText>& texts, const Path& toml);

// The text of a scene that only names this P system, as if it lay beside it.
SceneText scene_for_system(const Path& system);

// "moths.toml" for "moths", "moths.toml" and "moths.cl".
Path with_toml_extension(Path name);

}  // namespace myxo
