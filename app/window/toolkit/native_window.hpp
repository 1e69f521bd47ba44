#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string>

#include "sim/parameters/parameters.hpp"

struct GLFWwindow;

namespace myxo {

// The system's window and its OpenGL context. It starts hidden.
class NativeWindow {
 public:
  struct Options {
    Size size;
    bool scales_with_display = true;
    bool fits_monitor = false;  // Whether to shrink a window that is too large for the monitor.
  };

  explicit NativeWindow(const Options& options);

  GLFWwindow* handle() const { return window_.get(); }
  // The size in pixels of the framebuffer, in which everything in the window is measured.
  Size size() const;
  // The size to ask for in order to get this window again, when it is not full screen.
  Size size_to_reopen(bool follows_display) const;
  float display_scale() const;
  double refresh_rate() const;
  bool is_minimised() const;
  bool is_full_screen() const;
  bool is_asked_to_close() const;

  void show();
  void close();
  void set_title(const std::string& title);
  void toggle_full_screen();
  // Sets whether `swap` waits for the display. It never waits on Wayland.
  void set_vsync(bool is_wanted);
  void swap();

 private:
  // Initialises GLFW, and terminates it after the window is destroyed.
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  Library library_;
  glm::ivec2 windowed_place_{0, 0};
  Size windowed_size_;
  std::string title_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

}  // namespace myxo
