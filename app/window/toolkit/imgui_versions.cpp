#include "app/window/toolkit/imgui_versions.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace myxo::imgui {

#if IMGUI_VERSION_NUM < 18700

void override_input(glm::vec2 cursor, const std::array<bool, 3>& buttons, int modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {cursor.x, cursor.y};
  std::ranges::copy(buttons, std::begin(io.MouseDown));
  io.KeyShift = (modifiers & GLFW_MOD_SHIFT) != 0;
  io.KeyCtrl = (modifiers & GLFW_MOD_CONTROL) != 0;
  io.KeyAlt = (modifiers & GLFW_MOD_ALT) != 0;
  io.KeySuper = (modifiers & GLFW_MOD_SUPER) != 0;
}

bool is_key_pressed(ImGuiKey key) {
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
}

#else

// The back end has the buttons right, since it takes them from the events that it is given.
void override_input(glm::vec2 cursor, const std::array<bool, 3>& /*buttons*/, int modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  // The InputQueue has already spread the input over frames. Without trickling, the last event of a frame
  // wins.
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(cursor.x, cursor.y);
  io.AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
  io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
  io.AddKeyEvent(ImGuiMod_Alt, (modifiers & GLFW_MOD_ALT) != 0);
  io.AddKeyEvent(ImGuiMod_Super, (modifiers & GLFW_MOD_SUPER) != 0);
}

bool is_key_pressed(ImGuiKey key) {
  return ImGui::IsKeyPressed(key);
}

#endif

#if IMGUI_VERSION_NUM < 19200

// A font here supplies only the ranges that it was loaded with.
void exclude_characters(ImFontConfig& /*config*/, const ImWchar* /*ranges*/) {}

void push_font(ImFont* font) {
  ImGui::PushFont(font);
}

#else

void exclude_characters(ImFontConfig& config, const ImWchar* ranges) {
  config.GlyphExcludeRanges = ranges;
}

void push_font(ImFont* font) {
  ImGui::PushFont(font, font->LegacySize);
}

#endif

}  // namespace myxo::imgui
