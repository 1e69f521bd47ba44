#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "app/window/input.hpp"
#include "app/window/window.hpp"

struct GLFWwindow;

namespace myxo {

// The system's window, its OpenGL context and its queue of input. It starts hidden.
class Shell {
 public:
  explicit Shell(const WindowOptions& options);
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell() = default;

  GLFWwindow* handle() const { return window_.get(); }
  // In pixels of the framebuffer, which is what everything in the window is measured in.
  Size size() const;
  // What to ask for in order to get this window again, leaving full screen aside.
  Size size_to_reopen(bool follows_display) const;
  float display_scale() const;
  double refresh_rate() const;
  bool is_minimised() const;
  bool is_closing();

  void show();
  void close();
  void set_title(const std::string& title);
  void toggle_full_screen();
  // Whether a swap waits for the display, where that is safe.
  void set_vsync(bool is_wanted);
  void swap();

  // These throw an Error if there is no text, or more than the clipboard can hold.
  std::string clipboard_text() const;
  void set_clipboard_text(const std::string& text);

  // Sleeps until there is input or `seconds` have passed, which may be infinite.
  void wait(double seconds);
  bool has_input() const { return !queue_.empty(); }
  // As much input as one frame can take in without losing a click or a key.
  std::vector<Input> take_input();

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  void listen();
  static void push(GLFWwindow* window, Input input);

  Library library_;
  std::deque<Input> queue_;
  glm::dvec2 cursor_{-1, -1};
  int frames_since_handover_ = 0;  // Since a click or Enter, which may give a field the keyboard or take it.
  glm::ivec2 windowed_place_{0, 0};
  Size windowed_size_;
  std::string title_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

}  // namespace myxo
