#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Whether the scene has anything for `draw_notes` to show.
bool has_notes(const Simulation& simulation);
// Lays out what the scene is, how it works and what to try, at the width of the current window.
void draw_notes(const Simulation& simulation);

}  // namespace myxo
