#include "app/window/toolkit/input.hpp"

#include <GLFW/glfw3.h>

#include <string_view>

namespace myxo {

bool is_key_press(const Input& input) {
  return input.kind == Input::Kind::key && input.action != GLFW_RELEASE &&
         (input.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0;
}

int key_in_layout(const Input& key) {
  const char* name = glfwGetKeyName(key.code, key.scancode);
  const std::string_view letter = name != nullptr ? name : "";
  if (letter.size() == 1 && letter[0] >= 'a' && letter[0] <= 'z') return GLFW_KEY_A + (letter[0] - 'a');
  if (letter == "." || letter == "," || letter == "[" || letter == "]")
    return letter[0];  // Their codes are ASCII.
  if (letter == "+" || key.code == GLFW_KEY_KP_ADD) return GLFW_KEY_EQUAL;
  if (key.code == GLFW_KEY_KP_SUBTRACT || (letter == "-" && (key.modifiers & GLFW_MOD_CONTROL) != 0))
    return GLFW_KEY_MINUS;
  return key.code;
}

int modifiers_after(const Input& input) {
  // X11 reports the modifiers as they were before the key, which is out of date if the key is one of them.
  int own = 0;
  if (input.code == GLFW_KEY_LEFT_SHIFT || input.code == GLFW_KEY_RIGHT_SHIFT) own = GLFW_MOD_SHIFT;
  if (input.code == GLFW_KEY_LEFT_CONTROL || input.code == GLFW_KEY_RIGHT_CONTROL) own = GLFW_MOD_CONTROL;
  if (input.code == GLFW_KEY_LEFT_ALT) own = GLFW_MOD_ALT;  // The right one is often AltGr.
  if (input.code == GLFW_KEY_LEFT_SUPER || input.code == GLFW_KEY_RIGHT_SUPER) own = GLFW_MOD_SUPER;
  return input.action == GLFW_RELEASE ? input.modifiers & ~own : input.modifiers | own;
}

}  // namespace myxo
