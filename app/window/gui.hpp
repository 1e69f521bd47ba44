#pragma once

#include <array>
#include <span>

#include "app/window/shell.hpp"

namespace myxo {

// Dear ImGui and its two back ends. It works in pixels of the framebuffer, so text is sharp at any scale.
class Gui {
 public:
  // With no `scale` it follows the display's.
  Gui(Shell& shell, std::optional<float> scale);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  float scale() const { return scale_; }
  // Nothing while it follows the display's.
  std::optional<float> chosen_scale() const { return chosen_scale_; }
  // Takes effect at the next frame.
  void change_scale(float change);

  void begin_frame(std::span<const Input> inputs);
  // These hold for the input that this frame began with.
  static bool wants_mouse();
  static bool is_typing();
  // For a text field that is not ImGui's own. It makes `is_typing` hold for the rest of this frame.
  static void claim_keyboard();
  // Returns whether any was open.
  static bool close_menus();
  static void draw();

 private:
  void forward(const Input& input);

  Shell& shell_;
  std::optional<float> chosen_scale_;
  float scale_ = 0;
  glm::vec2 cursor_{-1, -1};
  std::array<bool, 3> buttons_{};
  int modifiers_ = 0;
};

}  // namespace myxo
