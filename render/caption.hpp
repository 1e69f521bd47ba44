#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Returns a text such as "Step 12,500", with the world's own word for a step.
std::string step_caption(const Simulation& simulation);

// Whether a frame of this size has room for the whole of the text.
bool caption_fits(std::string_view text, Size size);

// Writes a line of ASCII at the bottom left of a finished frame. It is white on a dark plate, so it can be
// read over any world, and its size follows the frame's.
void draw_caption(std::string_view text, Size size, std::span<std::byte> pixels);

}  // namespace myxo
