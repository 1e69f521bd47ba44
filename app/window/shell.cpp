#include "app/window/shell.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

using Kind = Input::Kind;

// A click on a slider takes this long to become a text field, and keys that came sooner would be shortcuts.
// Likewise after Enter, keys that came sooner would be lost to a field that is closing.
constexpr int frames_to_take_keyboard = 3;
// GLFW hands the text over in one request, and an X server ends a program that sends a longer one.
constexpr std::size_t most_clipboard_bytes = 16'000'000;
// These are allowances at a scale of 1, since a window that is still hidden has no frame to measure.
constexpr float title_bar_height = 40;
constexpr float desktop_panel_height = 48;

Error without_window(std::string_view cause) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  return Error::failure(reason != nullptr ? fmt::format("{} ({})", cause, reason) : std::string(cause),
                        "`myxo run` and `myxo record` need no display");
}

void set_icon(GLFWwindow* window) {
  const std::string_view png = embedded("assets/icon.png");
  GLFWimage icon{};
  icon.pixels =
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(std::to_address(png.begin())),
                            static_cast<int>(png.size()), &icon.width, &icon.height, nullptr, STBI_rgb_alpha);
  glfwSetWindowIcon(window, 1, &icon);
  stbi_image_free(icon.pixels);
}

GLFWwindow* create_window(const WindowOptions& options) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.ui_scale ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Myxo");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "myxo");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "myxo");
#endif
  GLFWwindow* window = glfwCreateWindow(options.size.width, options.size.height, "Myxo", nullptr, nullptr);
  if (window == nullptr) throw without_window("this display cannot open a window with OpenGL 3.3");
  set_icon(window);
  return window;
}

// Wayland never tells a program where its window is. GLFW then leaves an error, which harms nothing.
std::optional<glm::ivec2> place_of(GLFWwindow* window) {
  glm::ivec2 place(0);
  glfwGetError(nullptr);
  glfwGetWindowPos(window, &place.x, &place.y);
  return glfwGetError(nullptr) == GLFW_NO_ERROR ? std::optional(place) : std::nullopt;
}

// The monitor under the middle of the window, or all of them if its place is unknown. A display may list
// none.
std::vector<GLFWmonitor*> possible_monitors(GLFWwindow* window) {
  int count = 0;
  GLFWmonitor** first = glfwGetMonitors(&count);
  std::vector<GLFWmonitor*> monitors(first, first + count);
  std::erase_if(monitors, [](GLFWmonitor* monitor) { return glfwGetVideoMode(monitor) == nullptr; });
  const std::optional<glm::ivec2> place = place_of(window);
  if (!place || monitors.empty()) return monitors;
  glm::ivec2 size(0);
  glfwGetWindowSize(window, &size.x, &size.y);
  for (GLFWmonitor* monitor : monitors) {
    glm::ivec2 corner(0);
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    const glm::ivec2 middle = *place + size / 2 - corner;
    if (middle.x >= 0 && middle.y >= 0 && middle.x < mode.width && middle.y < mode.height) return {monitor};
  }
  return {monitors.front()};
}

// The desktop chooses a monitor only when the window is shown, so this goes by the primary one.
void fit_to_monitor(GLFWwindow* window) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return;
  glm::ivec2 area(0);
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.x, &area.y);
  float scale = 1;
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  scale = std::max(scale, 1.0F);
  // On Wayland the work area is the whole monitor in pixels, with the desktop's panels, whereas a window is
  // measured in scaled units.
  const glm::ivec2 room(place_of(window) ? glm::vec2(area) - glm::vec2(0, title_bar_height * scale)
                                         : (glm::vec2(area) / scale) -
                                               glm::vec2(0, title_bar_height + desktop_panel_height));
  if (room.x <= 0 || room.y <= 0) return;
  glm::ivec2 size(0);
  glfwGetWindowSize(window, &size.x, &size.y);
  if (const glm::ivec2 fitted = glm::min(size, room); fitted != size)
    glfwSetWindowSize(window, fitted.x, fitted.y);
}

}  // namespace

Shell::Library::Library() {
#ifdef GLFW_PLATFORM
  // From 3.4, GLFW can use both X11 and Wayland. X11 comes first, even as XWayland, since only there can a
  // window tell which monitor it is on and whether it is minimised.
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_TRUE) return;
  glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
  // 3.4 crashes when a file is dragged across a frame that libdecor has drawn. Its own plain frame is safe.
  if (std::string_view(glfwGetVersionString()).starts_with("3.4."))
    glfwInitHint(GLFW_WAYLAND_LIBDECOR, GLFW_WAYLAND_DISABLE_LIBDECOR);
#endif
  if (glfwInit() == GLFW_FALSE) throw without_window("there is no display to open a window on");
}

Shell::Library::~Library() {
  glfwTerminate();
}

Shell::Shell(const WindowOptions& options) : window_(create_window(options), glfwDestroyWindow) {
  glfwMakeContextCurrent(handle());
  if (gladLoadGL(glfwGetProcAddress) == 0) throw without_window("OpenGL could not be loaded");
  glfwSetWindowSizeLimits(handle(), std::min(480, options.size.width), std::min(320, options.size.height),
                          GLFW_DONT_CARE, GLFW_DONT_CARE);
  if (options.fits_monitor) fit_to_monitor(handle());
  listen();
}

Size Shell::size() const {
  Size pixels;
  glfwGetFramebufferSize(handle(), &pixels.width, &pixels.height);
  return pixels;
}

Size Shell::size_to_reopen(bool follows_display) const {
  Size own = windowed_size_;
  if (glfwGetWindowMonitor(handle()) == nullptr) glfwGetWindowSize(handle(), &own.width, &own.height);
  // GLFW enlarges a new window by the display's scale only where it measures windows in pixels.
  int width = 0;
  glfwGetWindowSize(handle(), &width, nullptr);
  const float scale = follows_display && width == size().width ? display_scale() : 1;
  const auto side = [&](int length) {
    return static_cast<int>(std::lround(static_cast<float>(length) / scale));
  };
  return {side(own.width), side(own.height)};
}

float Shell::display_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

double Shell::refresh_rate() const {
  int rate = 0;
  for (GLFWmonitor* monitor : possible_monitors(handle()))
    rate = std::max(rate, glfwGetVideoMode(monitor)->refreshRate);
  // A virtual display reports a rate of zero.
  return rate >= 24 ? rate : 60;
}

bool Shell::is_minimised() const {
  const Size pixels = size();
  return pixels.width == 0 || pixels.height == 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0;
}

bool Shell::is_closing() {
  if (glfwWindowShouldClose(handle()) == 0) return false;
  // What was typed before the window was closed must first reach the editor, which keeps it. A signal can
  // close the window before those keys have even been read.
  glfwPollEvents();
  return std::ranges::count(queue_, Kind::character, &Input::kind) == 0 || is_minimised();
}

void Shell::show() {
  glfwShowWindow(window_.get());
}

void Shell::close() {
  glfwSetWindowShouldClose(window_.get(), GLFW_TRUE);
}

void Shell::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle(), title.c_str());
}

void Shell::toggle_full_screen() {
  if (glfwGetWindowMonitor(handle()) != nullptr) {
    glfwSetWindowMonitor(handle(), nullptr, windowed_place_.x, windowed_place_.y, windowed_size_.width,
                         windowed_size_.height, GLFW_DONT_CARE);
    return;
  }
  const std::vector<GLFWmonitor*> monitors = possible_monitors(handle());
  if (monitors.size() != 1) {
    // GLFW must be told which monitor to fill, whereas a maximised window stays on its own.
    glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED) != 0 ? glfwRestoreWindow(handle())
                                                       : glfwMaximizeWindow(handle());
    return;
  }
  const GLFWvidmode& mode = *glfwGetVideoMode(monitors.front());
  windowed_place_ = place_of(handle()).value_or(glm::ivec2(0));
  glfwGetWindowSize(handle(), &windowed_size_.width, &windowed_size_.height);
  glfwSetWindowMonitor(handle(), monitors.front(), 0, 0, mode.width, mode.height, mode.refreshRate);
}

void Shell::set_vsync(bool is_wanted) {
  // On Wayland, which is where a window has no place, a swap that waits for the display never ends while the
  // window is out of sight. Frames do not tear there in any case.
  glfwSwapInterval(is_wanted && place_of(window_.get()) ? 1 : 0);
}

void Shell::swap() {
  glfwSwapBuffers(window_.get());
}

std::string Shell::clipboard_text() const {
  const char* text = glfwGetClipboardString(handle());
  if (text == nullptr || trim(text).empty()) {
    throw Error::failure("the clipboard holds no text", "Copy a pattern first.");
  }
  return text;
}

void Shell::set_clipboard_text(const std::string& text) {
  if (text.size() > most_clipboard_bytes) {
    throw Error::failure(fmt::format("the pattern takes {}, and the clipboard holds {}",
                                     format_bytes(text.size()), format_bytes(most_clipboard_bytes)),
                         "`myxo run --export` writes a pattern of any size.");
  }
  glfwSetClipboardString(window_.get(), text.c_str());
}

void Shell::wait(double seconds) {
  if (has_input() || seconds <= 0) {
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
std::vector<Input> Shell::take_input() {
  std::vector<Input> taken;
  bool key_pressed = false;
  frames_since_handover_ = std::min(frames_since_handover_ + 1, frames_to_take_keyboard);
  while (!queue_.empty()) {
    const Input& next = queue_.front();
    if (next.kind == Kind::key && frames_since_handover_ < frames_to_take_keyboard) break;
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
      frames_since_handover_ = 0;
      break;
    }
  }
  return taken;
}

void Shell::push(GLFWwindow* window, Input input) {
  Shell& shell = *static_cast<Shell*>(glfwGetWindowUserPointer(window));
  if (input.kind == Kind::move || input.kind == Kind::enter) {
    int width = 0;
    glfwGetWindowSize(window, &width, nullptr);
    shell.cursor_ = input.cursor * (static_cast<double>(shell.size().width) / std::max(width, 1));
  }
  input.cursor = shell.cursor_;
  shell.queue_.push_back(std::move(input));
}

void Shell::listen() {
  glfwSetWindowUserPointer(handle(), this);
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    push(window, {.kind = Kind::move, .cursor = {x, y}});
  });
  glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int entered) {
    Input input{.kind = entered != 0 ? Kind::enter : Kind::leave};
    glfwGetCursorPos(window, &input.cursor.x, &input.cursor.y);
    push(window, input);
  });
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int modifiers) {
    push(window, {.kind = Kind::button, .code = button, .action = action, .modifiers = modifiers});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
    push(window, {.kind = Kind::scroll, .scroll = {x, y}});
  });
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    push(window, {Kind::key, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
    push(window, {.kind = Kind::character, .code = static_cast<int>(character)});
  });
  glfwSetWindowFocusCallback(handle(), [](GLFWwindow* window, int focused) {
    push(window, {.kind = Kind::focus, .action = focused});
  });
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** files) {
    if (count > 0) push(window, {.kind = Kind::drop, .file = *files});
  });
  glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { push(window, {}); });
  glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int, int) { push(window, {}); });
  glfwSetWindowContentScaleCallback(handle(), [](GLFWwindow* window, float, float) { push(window, {}); });
}

}  // namespace myxo
