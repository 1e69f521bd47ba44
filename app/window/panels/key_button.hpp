#pragma once

#include "app/window/session/keyframe_editor.hpp"
#include "app/window/toolkit/theme.hpp"

namespace myxo {

namespace icon {

constexpr const char* music = "\uf001";
constexpr const char* title = "\uf031";

}  // namespace icon

// Draws a diamond that shows whether a parameter has keyframes, and toggles one at the playhead. If there is
// music, it opens a menu that also offers to follow that. The next item goes on the same line.
void draw_key_button(KeyframeEditor& keyframes, const std::string& name);
float key_button_width();
void draw_diamond(ImVec2 middle, float radius, ImU32 colour, bool is_filled);

}  // namespace myxo
