#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

struct GLFWmonitor;
struct GLFWwindow;

namespace myxo {

// Returns nothing on Wayland, which never tells a program where its window is.
std::optional<glm::ivec2> window_position(GLFWwindow* window);
// The monitor under the middle of the window, or all of them if its position is unknown. There may be none.
std::vector<GLFWmonitor*> possible_monitors(GLFWwindow* window);
// Shrinks a window that is still hidden, if it is too large for the primary monitor.
void fit_to_monitor(GLFWwindow* window);

}  // namespace myxo
