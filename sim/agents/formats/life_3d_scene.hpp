#pragma once

#include "sim/kinds.hpp"

namespace myxo::agents {

// Opens an .rle3 file. This format is the only code that knows the names in life-3d.model.
SceneFormat rle3_format();

}  // namespace myxo::agents
