#pragma once

#include <map>

#include "base/files.hpp"
#include "sim/scene/scene.hpp"

// Snapshots and screenshots carry a scene's files. These are put in a folder, and then open as any scene
// does.
namespace myxo {

struct PackedScene {
  std::string toml;
  std::map<std::string, std::string> files;  // By the names that the TOML gives them.
};

// Whether the scene is a snapshot or a screenshot.
bool is_packed(const Scene& scene);

// Writes the files to a folder in `parent`, unless one holds just these already. Nothing of them is run.
Scene unpack(Scene scene, const Path& parent);
// Removes the folders that `unpack` has not used for 30 days, unless anything in them has been changed.
void prune_unpacked(const Path& parent);

}  // namespace myxo
