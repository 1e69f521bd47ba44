#include "app/window/toolkit/native_window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/window/toolkit/monitors.hpp"
#include "base/embedded.hpp"
#include "base/error.hpp"

namespace myxo {
namespace {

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

GLFWwindow* create_window(const NativeWindow::Options& options) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.scales_with_display ? GLFW_TRUE : GLFW_FALSE);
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

}  // namespace

NativeWindow::Library::Library() {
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

NativeWindow::Library::~Library() {
  glfwTerminate();
}

NativeWindow::NativeWindow(const Options& options) : window_(create_window(options), glfwDestroyWindow) {
  glfwMakeContextCurrent(handle());
  if (gladLoadGL(glfwGetProcAddress) == 0) throw without_window("OpenGL could not be loaded");
  glfwSetWindowSizeLimits(handle(), std::min(480, options.size.width), std::min(320, options.size.height),
                          GLFW_DONT_CARE, GLFW_DONT_CARE);
  if (options.fits_monitor) fit_to_monitor(handle());
}

Size NativeWindow::size() const {
  Size pixels;
  glfwGetFramebufferSize(handle(), &pixels.width, &pixels.height);
  return pixels;
}

Size NativeWindow::size_to_reopen(bool follows_display) const {
  Size own = windowed_size_;
  if (!is_full_screen()) glfwGetWindowSize(handle(), &own.width, &own.height);
  // GLFW enlarges a new window by the display's scale only where it measures windows in pixels.
  int width = 0;
  glfwGetWindowSize(handle(), &width, nullptr);
  const float scale = follows_display && width == size().width ? display_scale() : 1;
  const auto side = [&](int length) {
    return static_cast<int>(std::lround(static_cast<float>(length) / scale));
  };
  return {side(own.width), side(own.height)};
}

float NativeWindow::display_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

double NativeWindow::refresh_rate() const {
  int rate = 0;
  for (GLFWmonitor* monitor : possible_monitors(handle()))
    rate = std::max(rate, glfwGetVideoMode(monitor)->refreshRate);
  // A virtual display reports a rate of zero.
  return rate >= 24 ? rate : 60;
}

bool NativeWindow::is_minimised() const {
  const Size pixels = size();
  return pixels.width == 0 || pixels.height == 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0;
}

bool NativeWindow::is_full_screen() const {
  return glfwGetWindowMonitor(handle()) != nullptr;
}

bool NativeWindow::is_asked_to_close() const {
  return glfwWindowShouldClose(handle()) != 0;
}

void NativeWindow::show() {
  glfwShowWindow(window_.get());
}

void NativeWindow::close() {
  glfwSetWindowShouldClose(window_.get(), GLFW_TRUE);
}

void NativeWindow::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle(), title.c_str());
}

void NativeWindow::toggle_full_screen() {
  if (is_full_screen()) {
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
  windowed_place_ = window_position(handle()).value_or(glm::ivec2(0));
  glfwGetWindowSize(handle(), &windowed_size_.width, &windowed_size_.height);
  glfwSetWindowMonitor(handle(), monitors.front(), 0, 0, mode.width, mode.height, mode.refreshRate);
}

void NativeWindow::set_vsync(bool is_wanted) {
  // Only on Wayland is the position unknown. There a swap that waits for the display never ends while the
  // window is out of sight, and frames do not tear anyway.
  glfwSwapInterval(is_wanted && window_position(window_.get()) ? 1 : 0);
}

void NativeWindow::swap() {
  glfwSwapBuffers(window_.get());
}

}  // namespace myxo
