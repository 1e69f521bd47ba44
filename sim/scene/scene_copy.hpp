#pragma once

#include "sim/scene/scene_file.hpp"

namespace myxo {

struct CopiedFile {
  SceneText copy;
  std::string original;  // The file that it is a copy of.
};

// Returns the files of a copy, beginning with the one that opens it: NAME.toml if the scene has any TOML, and
// then NAME.model, NAME.cl or a program. `texts` are in the order of SceneSource::texts, and `name` has no
// extension. The copy runs as the original does, in any folder, and keeps the comments. Pictures and other
// data are not copied, but named by their full paths.
std::vector<CopiedFile> copy_scene(const std::vector<SceneText>& texts, const Path& name);

// Whether the pictures and other data that a model names get their full paths.
enum class DataPaths : std::uint8_t { keep, make_absolute };

// The text of a model file for another folder. `names` has the new names of the files that are copied with
// it.
std::string relocated_model(const SceneText& model, const std::map<std::string, std::string>& names,
                            DataPaths data);

// Merges these TOML files into one text, with `changes` on top. Paths are not adjusted, so `changes` must set
// each of them again. The tables in `left_out` are taken from `changes` alone.
std::string merge_scenes(const std::vector<SceneText>& texts, const std::string& changes,
                         const std::vector<std::string>& left_out, const WorldKind& kind);

// Refuses to replace any file.
void write_copy(const std::vector<CopiedFile>& files);

// Makes a scene file that only names `program`, and that would lie in the same folder.
SceneText scene_for_program(const Path& program);

// Gives "moths" for "moths", "moths.model", "moths.toml" and "moths.cl".
Path name_for_copy(Path name);

}  // namespace myxo
