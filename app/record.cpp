#include <cmath>

#include "app/commands.hpp"
#include "app/progress.hpp"
#include "render/camera.hpp"
#include "render/painter.hpp"
#include "render/recorder.hpp"

namespace myxo {

void record_command(Device& device, const Scene& scene, const RecordOptions& options) {
  const auto simulation = open_simulation(device, scene);
  const Size size = options.resolution;
  const View view = Camera::from(simulation->parameters()).view(simulation->size(), size);
  const double pace = options.steps_per_frame.value_or(simulation->parameters().get<double>("view.speed"));

  Painter painter(device);
  std::vector<std::byte> frame(std::size_t{4} * size.width * size.height);
  Buffer pixels = device.buffer(frame.size());
  const auto recorder = open_recorder(options.output, size, options.frames_per_second, options.force);
  Progress progress("frame", options.frames);
  for (int done = 1; done <= options.frames; ++done) {
    if (!simulation->halted()) simulation->step(std::llround(pace * done) - std::llround(pace * (done - 1)));
    painter.paint(*simulation, view, 1.0F / static_cast<float>(options.frames_per_second), false, pixels);
    pixels.read_bytes(frame);
    recorder->add(frame);
    progress.show(done);
  }
  recorder->finish();
}

}  // namespace myxo
