#include "app/window/window.hpp"

#include "app/window/application.hpp"

namespace myxo {

void run_window(Device& device, const WindowOptions& options) {
  Application(device, options).run();
}

WindowTimes time_window(Device& device, const WindowOptions& options, int warm_up_steps, int frames) {
  // A HiDPI display would otherwise enlarge the window, and the figures would be for another size.
  WindowOptions exact = options;
  exact.ui_scale = options.ui_scale.value_or(1);
  return Application(device, exact).time(warm_up_steps, frames);
}

}  // namespace myxo
