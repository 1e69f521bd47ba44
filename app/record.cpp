#include <algorithm>
#include <cmath>

#include "app/commands.hpp"
#include "app/interruption.hpp"
#include "app/progress.hpp"
#include "app/warnings.hpp"
#include "sim/studio/clock.hpp"
#include "sim/studio/ineffective_settings.hpp"

namespace myxo {
namespace {

constexpr int usual_frames = 300;
constexpr double most_frames = 1e8;

// Which moment of the run each frame shows. Frames count from 1, and the first comes after the start.
class Shots {
 public:
  Shots(Run& run, const RecordOptions& options)
      : clock_(run.clock()),
        rate_(options.film.frames_per_second),
        start_(static_cast<double>(options.from_step.value_or(run.simulation().steps_done()))),
        pace_(options.steps_per_frame),
        has_score_(run.seconds_left().has_value()),
        count_(options.frames.value_or(usual_frames)) {
    if (start_ < static_cast<double>(run.earliest_step()))
      throw Error::input({"--from-step"}, fmt::format("the run begins at step {}", run.earliest_step()));
    if (!has_score_ && !pace_) pace_ = run.simulation().parameters().get<double>("view.speed");
    if (!has_score_ || options.frames || pace_ == 0) return;

    end_ = clock_.step_at(run.length());
    if (start_ >= end_) {
      throw Error::input({"--from-step"}, fmt::format("the film is over by step {}", std::ceil(end_)),
                         "Add --frames to go on beyond its end.");
    }
    const double frames =
        pace_ ? (end_ - start_) / *pace_ : (run.length() - clock_.seconds_at(start_)) * rate_;
    count_ = static_cast<int>(std::clamp(std::ceil(frames - 1e-3), 1.0, most_frames));
  }

  int count() const { return count_; }
  // In steps.
  double playhead(int frame) const {
    if (!has_score_) return start_ + std::round(*pace_ * frame);
    return std::min(end_, pace_ ? start_ + (*pace_ * frame)
                                : clock_.step_at(clock_.seconds_at(start_) + (frame / rate_)));
  }

 private:
  const Clock& clock_;
  double rate_;
  double start_;
  double end_ = 1e18;
  std::optional<double> pace_;  // In steps a frame. Without it, frames keep to the clock.
  bool has_score_;
  int count_;
};

}  // namespace

void record_command(Device& device, const Scene& scene, const RecordOptions& options) {
  Run run(device, scene);
  const WarningPrinter warnings(run.simulation());
  print_warnings(ineffective_settings(run, scene, Results::numbers_and_pictures));
  const Shots shots(run, options);

  const Interruption interruption;
  Film film(device, options.film);
  if (options.from_step) {
    run.approach(*options.from_step);
    const std::uint64_t reached = run.simulation().steps_done();
    step_with_progress(run, std::max(*options.from_step, reached) - reached);
  }
  Progress progress("frame", shots.count());
  for (int done = 1; done <= shots.count(); ++done) {
    if (Interruption::has_come()) {
      throw Error::failure(fmt::format("interrupted after {} of {} frames", done - 1, shots.count()),
                           film.cut_short());
    }
    const double playhead = shots.playhead(done);
    const std::uint64_t now = run.simulation().steps_done();
    if (!run.halted()) run.step(std::max(static_cast<std::uint64_t>(playhead), now) - now);
    run.show(playhead);
    film.add(run.simulation());
    progress.show(done);
    if (options.reports_frames) {
      fmt::print("{} {}\n", done, shots.count());
      std::fflush(stdout);
    }
  }
  film.finish();
}

}  // namespace myxo
