#include "app/window/toolkit/input_queue.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

namespace myxo {
namespace {

using Kind = Input::Kind;

// A slider takes this many frames after a click to become a text field, and keys that came sooner would be
// taken for shortcuts. After Enter, keys that came sooner would be lost to the field that is closing.
constexpr int frames_to_take_keyboard = 3;

}  // namespace

InputQueue::InputQueue(const NativeWindow& source) : window_(source) {
  GLFWwindow* handle = source.handle();
  glfwSetWindowUserPointer(handle, this);
  glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
    push(window, {.kind = Kind::move, .cursor = {x, y}});
  });
  glfwSetCursorEnterCallback(handle, [](GLFWwindow* window, int entered) {
    Input input{.kind = entered != 0 ? Kind::enter : Kind::leave};
    glfwGetCursorPos(window, &input.cursor.x, &input.cursor.y);
    push(window, input);
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int modifiers) {
    push(window, {.kind = Kind::button, .code = button, .action = action, .modifiers = modifiers});
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
    push(window, {.kind = Kind::scroll, .scroll = {x, y}});
  });
  glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    push(window, {Kind::key, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned character) {
    push(window, {.kind = Kind::character, .code = static_cast<int>(character)});
  });
  glfwSetWindowFocusCallback(handle, [](GLFWwindow* window, int focused) {
    push(window, {.kind = Kind::focus, .action = focused});
  });
  glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** files) {
    if (count > 0) push(window, {.kind = Kind::drop, .file = *files});
  });
  glfwSetWindowRefreshCallback(handle, [](GLFWwindow* window) { push(window, {}); });
  glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* window, int, int) { push(window, {}); });
  glfwSetWindowContentScaleCallback(handle, [](GLFWwindow* window, float, float) { push(window, {}); });
}

void InputQueue::wait(double seconds) {
  if (!empty() || seconds <= 0) {
    glfwPollEvents();
  } else if (std::isinf(seconds)) {
    glfwWaitEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
}

// ImGui sees only the state of the buttons and keys once a frame. When frames are slow, a press, its release
// and the next press of that key must therefore reach it in different frames, and a click or a scroll before
// the cursor moves on.
std::vector<Input> InputQueue::take() {
  std::vector<Input> taken;
  bool key_pressed = false;
  frames_since_focus_change_ = std::min(frames_since_focus_change_ + 1, frames_to_take_keyboard);
  while (!queue_.empty()) {
    const Input& next = queue_.front();
    if (next.kind == Kind::key && frames_since_focus_change_ < frames_to_take_keyboard) break;
    if (next.kind == Kind::key) {
      if (key_pressed && next.action == GLFW_RELEASE) break;
      const auto is_its_release = [&](const Input& input) {
        return input.kind == Kind::key && input.code == next.code && input.action == GLFW_RELEASE;
      };
      if (std::ranges::any_of(taken, is_its_release)) break;
      key_pressed = key_pressed || next.action == GLFW_PRESS;
    }
    if (next.kind == Kind::move && !taken.empty() && taken.back().kind == Kind::scroll) break;
    taken.push_back(next);
    queue_.pop_front();
    const Input& last = taken.back();
    const bool enters = last.kind == Kind::key && last.action == GLFW_PRESS &&
                        (last.code == GLFW_KEY_ENTER || last.code == GLFW_KEY_KP_ENTER);
    if (last.kind == Kind::button || enters) {
      frames_since_focus_change_ = 0;
      break;
    }
  }
  return taken;
}

void InputQueue::push(GLFWwindow* window, Input input) {
  InputQueue& self = *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
  if (input.kind == Kind::move || input.kind == Kind::enter) {
    int width = 0;
    glfwGetWindowSize(window, &width, nullptr);
    self.cursor_ = input.cursor * (static_cast<double>(self.window_.size().width) / std::max(width, 1));
  }
  input.cursor = self.cursor_;
  self.queue_.push_back(std::move(input));
}

bool InputQueue::has_characters() const {
  return std::ranges::count(queue_, Kind::character, &Input::kind) > 0;
}

}  // namespace myxo
