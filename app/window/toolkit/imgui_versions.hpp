#pragma once

#include <imgui.h>

#include <array>
#include <glm/vec2.hpp>

// All that differs between the versions of Dear ImGui that distributions ship: 1.86, and 1.89 to 1.92. No
// other file asks for the version. scripts/checks/imgui tests the window with the later ones.
namespace myxo::imgui {

// Replaces what the GLFW back end has found for the coming frame. The modifiers are GLFW's bits.
void override_input(glm::vec2 cursor, const std::array<bool, 3>& buttons, int modifiers);
bool is_key_pressed(ImGuiKey key);
// Keeps a font from supplying these characters, so that they come from a font that is merged into it.
void exclude_characters(ImFontConfig& config, const ImWchar* ranges);
// Uses the font at the size at which it was loaded.
void push_font(ImFont* font);

}  // namespace myxo::imgui
