#pragma once

#include "sim/scene/scene_file.hpp"
#include "studio/script/timeline.hpp"

namespace myxo {

// Reads a scene's [timeline]. A mistake is an Error at its line.
Timeline read_timeline(SceneFile& file, Parameters table);

}  // namespace myxo
