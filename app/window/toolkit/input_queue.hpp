#pragma once

#include <deque>
#include <vector>

#include "app/window/toolkit/input.hpp"
#include "app/window/toolkit/native_window.hpp"

namespace myxo {

// Collects a window's input events, and hands them out a frame's worth at a time.
class InputQueue {
 public:
  explicit InputQueue(const NativeWindow& source);
  InputQueue(const InputQueue&) = delete;
  InputQueue& operator=(const InputQueue&) = delete;
  ~InputQueue() = default;

  // Sleeps until there is input or `seconds` have passed, which may be infinite.
  void wait(double seconds);
  bool empty() const { return queue_.empty(); }
  bool has_characters() const;
  // Returns as much input as one frame can handle without losing a click or a key.
  std::vector<Input> take();

 private:
  static void push(GLFWwindow* window, Input input);

  const NativeWindow& window_;
  std::deque<Input> queue_;
  glm::dvec2 cursor_{-1, -1};
  // Frames since the last click or Enter, either of which may give a field the keyboard or take it away.
  int frames_since_focus_change_ = 0;
};

}  // namespace myxo
