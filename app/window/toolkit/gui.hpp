#pragma once

#include <array>
#include <optional>
#include <span>

#include "app/window/toolkit/input.hpp"
#include "app/window/toolkit/native_window.hpp"

namespace myxo {

// Dear ImGui and its two back ends. It works in pixels of the framebuffer, so text is sharp at any scale.
class Gui {
 public:
  // With no `scale`, the panels follow the display's scale.
  Gui(NativeWindow& window, std::optional<float> scale);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  float scale() const { return scale_; }
  // Empty while the panels follow the display's scale.
  std::optional<float> chosen_scale() const { return chosen_scale_; }
  // Takes effect at the next frame.
  void change_scale(float change);

  void begin_frame(std::span<const Input> inputs);
  // These two describe the input that this frame began with.
  static bool wants_mouse();
  static bool is_typing();
  // Makes `is_typing` true for the rest of this frame. It is for a text field that is not ImGui's own.
  static void claim_keyboard();
  static bool has_open_menu();
  // Returns whether a menu was open.
  static bool close_menus();
  static void draw();

 private:
  void forward(const Input& input);

  NativeWindow& window_;
  std::optional<float> chosen_scale_;
  float scale_ = 0;
  glm::vec2 cursor_{-1, -1};
  std::array<bool, 3> buttons_{};
  int modifiers_ = 0;
};

}  // namespace myxo
