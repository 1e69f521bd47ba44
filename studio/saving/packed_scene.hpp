#pragma once

#include <map>

#include "base/files.hpp"
#include "sim/scene/scene.hpp"

// Snapshots and screenshots carry a scene's files. Unpacking writes them to a folder, from which they open as
// any scene does.
namespace myxo {

struct PackedScene {
  std::string toml;
  std::map<std::string, std::string> files;  // The contents of each file, by the name that the TOML gives it.
};

// Whether a packed file may have this name.
bool is_plain_name(const std::string& name);
// Whether the scene is a snapshot or a screenshot.
bool is_packed(const Scene& scene);
// Whether the file is a picture that carries no scene.
bool is_bare_picture(const Path& file);

// Writes the files to a folder in `parent`, or reuses a folder that already holds them. It runs none of their
// code.
Scene unpack(Scene scene, const Path& parent);
// Removes the folders that `unpack` has not used for 30 days, unless anything in them has been changed.
void prune_unpacked(const Path& parent);

}  // namespace myxo
