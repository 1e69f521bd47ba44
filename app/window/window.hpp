#pragma once

#include <optional>

#include "sim/simulation.hpp"

namespace myxo {

class Recorder;

struct WindowOptions {
  Scene scene;
  Size size{1440, 900};
  bool fits_monitor = false;      // Whether to shrink a window that is too large for the monitor.
  bool interop = true;            // False copies each frame through host memory even where it need not.
  std::optional<float> ui_scale;  // Empty to follow the display's scale.
  bool paused = false;
  bool presents = false;
  bool shows_variations = false;
  std::optional<Scene> next_scene;  // A scene to open, as if it were dropped on the new window.
};

// Runs until the window is closed. With no display it throws an Error that names `myxo run` and `myxo
// record`.
void run_window(Device& device, const WindowOptions& options);

// Medians, in milliseconds a frame.
struct WindowTimes {
  double step = 0;
  double paint = 0;  // All the rest before the swap, including the wait for OpenGL.
  double swap = 0;
  bool interop = false;
};

// Runs the real window, panels and all, with one step a frame and no waiting for the display. It takes
// `warm_up_steps` first, and then times `frames` frames.
WindowTimes time_window(Device& device, const WindowOptions& options, int warm_up_steps, int frames);
// Like `time_window`, with a 16:9 frame that is `lines` high. Every frame goes to `recorder`, unless that is
// null.
WindowTimes time_recording(Device& device, const WindowOptions& options, int lines, int warm_up_steps,
                           int frames, std::unique_ptr<Recorder> recorder);

}  // namespace myxo
