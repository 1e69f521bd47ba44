#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

float status_line_height();
// The strip along the bottom: the step, the rates, how frames reach OpenGL, and the device.
void draw_status_line(Workbench& bench);

}  // namespace myxo
