#include <cmath>

#include "app/commands.hpp"
#include "app/interruption.hpp"
#include "app/progress.hpp"

namespace myxo {

void record_command(Device& device, const Scene& scene, const RecordOptions& options) {
  const auto simulation = open_simulation(device, scene);
  const double pace = options.steps_per_frame.value_or(simulation->parameters().get<double>("view.speed"));

  const Interruption interruption;
  Film film(device, options.film);
  Progress progress("frame", options.frames);
  for (int done = 1; done <= options.frames; ++done) {
    if (Interruption::has_come()) {
      throw Error::failure(fmt::format("interrupted after {} of {} frames", done - 1, options.frames),
                           film.cut_short());
    }
    if (!simulation->halted()) simulation->step(std::llround(pace * done) - std::llround(pace * (done - 1)));
    film.add(*simulation);
    progress.show(done);
    if (options.reports_frames) {
      fmt::print("{} {}\n", done, options.frames);
      std::fflush(stdout);
    }
  }
  film.finish();
}

}  // namespace myxo
