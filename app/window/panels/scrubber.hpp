#pragma once

#include <imgui.h>

#include "app/window/session/playback.hpp"

namespace myxo {

// Draws a slim bar of the steps that the run can go back to.
void draw_scrubber(OpenScene& scene, Playback& playback, ImVec2 corner, float width);

}  // namespace myxo
