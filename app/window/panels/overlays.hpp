#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// What floats over the world even when the panels are hidden: these two, the legend and messages.
void draw_overlays(Workbench& bench);

// The recording light, and the progress of a render.
void draw_recording_cards(Workbench& bench);
void draw_shortcuts_sheet(Workbench& bench);

}  // namespace myxo
