#include "app/window/toolkit/monitors.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <glm/common.hpp>

namespace myxo {
namespace {

// These are estimates at a scale of 1, since a hidden window has no frame to measure.
constexpr float title_bar_height = 40;
constexpr float desktop_panel_height = 48;

}  // namespace

// GLFW reports an unknown position as an error, which does no harm.
std::optional<glm::ivec2> window_position(GLFWwindow* window) {
  glm::ivec2 place(0);
  glfwGetError(nullptr);
  glfwGetWindowPos(window, &place.x, &place.y);
  return glfwGetError(nullptr) == GLFW_NO_ERROR ? std::optional(place) : std::nullopt;
}

std::vector<GLFWmonitor*> possible_monitors(GLFWwindow* window) {
  int count = 0;
  GLFWmonitor** first = glfwGetMonitors(&count);
  std::vector<GLFWmonitor*> monitors(first, first + count);
  std::erase_if(monitors, [](GLFWmonitor* monitor) { return glfwGetVideoMode(monitor) == nullptr; });
  const std::optional<glm::ivec2> place = window_position(window);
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

// The desktop chooses a monitor only when the window is shown, so the primary one stands in for it.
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
  const glm::ivec2 room(window_position(window) ? glm::vec2(area) - glm::vec2(0, title_bar_height * scale)
                                                : (glm::vec2(area) / scale) -
                                                      glm::vec2(0, title_bar_height + desktop_panel_height));
  if (room.x <= 0 || room.y <= 0) return;
  glm::ivec2 size(0);
  glfwGetWindowSize(window, &size.x, &size.y);
  if (const glm::ivec2 fitted = glm::min(size, room); fitted != size)
    glfwSetWindowSize(window, fitted.x, fitted.y);
}

}  // namespace myxo
