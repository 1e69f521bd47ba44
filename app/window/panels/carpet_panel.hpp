#pragma once

#include "sim/interfaces/inspector.hpp"

namespace myxo {

// Draws the Sevilla carpet of a P system, which shows how often each rule was used at each step.
void draw_carpet(const Inspector& inspector);

}  // namespace myxo
