#pragma once

#include "sim/scene/scene_file.hpp"

namespace myxo {

// A scene that extends no other: the text of NAME.toml, and of the rules or the program beside it.
struct SceneCopy {
  std::string toml;
  std::optional<std::string> rules;
};

// `texts` are in the order of SceneSource::texts. The copy runs as the original does, in any folder, and
// keeps the comments. Pictures and other data are not copied, but named by their full paths.
SceneCopy copy_scene(const std::vector<SceneText>& texts, const std::string& name);

// Merges these TOML files into one text, with `changes` on top. Paths are not adjusted, so `changes` must set
// each of them again. The tables in `left_out` are taken from `changes` alone.
std::string merge_scenes(const std::vector<SceneText>& texts, const std::string& changes,
                         const std::vector<std::string>& left_out, const WorldKind& kind);

// Writes the copy as `toml`, with any rules beside it, and returns the path of the rules. It refuses to
// replace either file.
std::optional<Path> write_copy(const std::vector<SceneText>& texts, const Path& toml);

// Makes a scene file that only names `program`, and that would lie in the same folder.
SceneText scene_for_program(const Path& program);

// Gives "moths.toml" for "moths", "moths.toml" and "moths.cl".
Path with_toml_extension(Path name);

}  // namespace myxo
