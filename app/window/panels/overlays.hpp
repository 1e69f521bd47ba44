#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// What floats over the world even when the panels are hidden: the legend, the recording light and messages.
void draw_overlays(Workbench& bench);

}  // namespace myxo
