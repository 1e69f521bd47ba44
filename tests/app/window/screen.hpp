#pragma once

#include "tests/app/window/screenshot.hpp"
#include "tests/support/child.hpp"

namespace myxo::test::window {

// An X display to open windows on: an Xvfb of its own or, with MYXO_TEST_DISPLAY=1, the one in DISPLAY.
// Xlib's macros clash with GoogleTest's names, so it stays out of this header.
class Screen {
 public:
  using WindowId = unsigned long;

  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  const std::string& name() const { return name_; }
  // The window that a process shows, once it is on the screen.
  std::optional<WindowId> window_of(pid_t process) const;
  Screenshot capture(WindowId window) const;
  // Runs xdotool with these arguments, which are split at spaces.
  void act(const std::string& commands) const;
  void clear_clipboard() const;
  // Empty if the clipboard has no owner, or one that does not answer within a second.
  std::string clipboard() const;

 private:
  struct Connection;

  std::optional<Child> server_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace myxo::test::window
