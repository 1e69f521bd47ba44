#pragma once

#include "sim/scene/scene_file.hpp"

namespace myxo {

// Returns a scene's file without the lines that give its notes, which have no bearing on its results.
std::string without_notes(const SceneText& file);

}  // namespace myxo
