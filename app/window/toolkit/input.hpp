#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <string>

namespace myxo {

// One input event, with GLFW's codes.
struct Input {
  enum class Kind : std::uint8_t { move, button, scroll, key, character, enter, leave, focus, drop, redraw };

  Kind kind = Kind::redraw;
  int code = 0;  // The button, the key or the character.
  int scancode = 0;
  int action = 0;  // Pressed, repeated or released; for focus, whether the window has it.
  int modifiers = 0;
  glm::dvec2 scroll{0, 0};
  std::string file;
  glm::dvec2 cursor{0, 0};  // The cursor's position at the time, in pixels of the framebuffer.
};

// Whether a key is pressed or repeats, without Alt or Super, which belong to the desktop.
bool is_key_press(const Input& input);
// Returns the key's code in the user's keyboard layout. GLFW names keys by their place on a US keyboard.
int key_in_layout(const Input& key);
// The modifiers that are held once this key or button has moved.
int modifiers_after(const Input& input);

}  // namespace myxo
