#include "app/window/window.hpp"

#include "app/window/application.hpp"

namespace myxo {
namespace {

// A HiDPI display would otherwise enlarge the window, and the figures would be for another size.
WindowOptions exactly(WindowOptions options) {
  options.ui_scale = options.ui_scale.value_or(1);
  return options;
}

}  // namespace

void run_window(Device& device, const WindowOptions& options) {
  Application(device, options).run();
}

WindowTimes time_window(Device& device, const WindowOptions& options, int warm_up_steps, int frames) {
  return Application(device, exactly(options)).time(warm_up_steps, frames);
}

WindowTimes time_recording(Device& device, const WindowOptions& options, int lines, int warm_up_steps,
                           int frames, std::unique_ptr<Recorder> recorder) {
  Application application(device, exactly(options));
  Capture& capture = application.capture();
  capture.settings() = {.shape = FilmSettings::Shape::wide, .short_side = lines};
  if (recorder) capture.record_into(std::move(recorder));
  const WindowTimes times = application.time(warm_up_steps, frames);
  capture.finish();
  return times;
}

}  // namespace myxo
