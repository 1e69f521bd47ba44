#include <algorithm>
#include <cmath>

#include "app/commands/commands.hpp"
#include "app/commands/progress.hpp"
#include "app/commands/warnings.hpp"
#include "base/interruption.hpp"
#include "render/caption.hpp"
#include "render/video.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/saving/packed_scene.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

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
        has_script_(run.seconds_left().has_value()),
        count_(options.frames.value_or(usual_frames)) {
    if (start_ < static_cast<double>(run.earliest_step()))
      throw Error::input({"--from-step"}, fmt::format("the run begins at step {}", run.earliest_step()));
    if (!has_script_ && !pace_) pace_ = run.simulation().parameters().get<double>("view.speed");
    if (!has_script_ || options.frames || pace_ == 0) return;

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
  // Whether a take or a timeline has yet to end. Its camera moves on even after the rules have halted.
  bool follows_script() const { return has_script_; }
  // Whether the frame rate decides which moments they show.
  bool keep_to_clock() const { return !pace_; }
  // In steps.
  double playhead(int frame) const {
    if (!has_script_) return start_ + std::round(*pace_ * frame);
    return std::min(end_, pace_ ? start_ + (*pace_ * frame)
                                : clock_.step_at(clock_.seconds_at(start_) + (frame / rate_)));
  }

 private:
  const Clock& clock_;
  double rate_;
  double start_;
  double end_ = 1e18;
  std::optional<double> pace_;  // In steps a frame. Without it, frames keep to the clock.
  bool has_script_;
  int count_;
};

// Why the scene's view.speed, or a part of the view that its take sets, would not change this film.
std::string why_not_filmed(const Script& script, const Parameter& parameter, const RecordOptions& options) {
  const Take& take = script.take;
  const auto start = static_cast<double>(options.from_step.value_or(take.first_step));
  if (parameter.name != "view.speed") {
    const auto samples = take.view.find(parameter.name);
    const bool is_overruled = samples != take.view.end() && samples->second.front().step <= start;
    return is_overruled ? fmt::format("the scene's take sets {} before the first frame", parameter.name) : "";
  }
  if (!take.paces.empty() && take.paces.front().step <= static_cast<double>(take.first_step))
    return "the scene's take has a pace of its own";
  // The speed still decides on which step each key falls.
  return options.steps_per_frame && script.timeline.empty() ? "--steps-per-frame sets the pace" : "";
}

// The run stands where the film begins.
std::vector<std::string> ineffective_flags(Run& run, const Shots& shots, const RecordOptions& options) {
  const FilmOptions& film = options.film;
  const Simulation& simulation = run.simulation();
  std::vector<std::string> warnings;
  if (film.frames_per_second != FilmOptions().frames_per_second && !shots.keep_to_clock() &&
      !is_video(extension_of(film.output))) {
    warnings.emplace_back(
        "--fps: this has no effect on which steps the frames show, and PNGs have no rate of play. "
        "--steps-per-frame sets the pace.");
  }
  if (film.caption && !caption_fits(step_caption(simulation), film.resolution)) {
    warnings.push_back(fmt::format("--caption: a frame of {} is too small to show all of the caption",
                                   to_text(film.resolution)));
  }
  if (!run.halted()) return warnings;
  const std::string reason = fmt::format("the run halts at step {}", simulation.steps_done());
  if (options.from_step > simulation.steps_done())
    warnings.push_back(fmt::format("--from-step: {}, so every frame shows that step", reason));
  if (options.steps_per_frame && !shots.follows_script())
    warnings.push_back(no_effect_warning({"--steps-per-frame"}, reason));
  return warnings;
}

void go_to_step(Run& run, std::uint64_t step) {
  run.seek_towards(step);
  const std::uint64_t reached = run.simulation().steps_done();
  step_with_progress(run, std::max(step, reached) - reached);
}

// Returns how many it took, which is all of them unless an Interruption came.
int take_frames(Run& run, const Shots& shots, const RecordOptions& options, Film& film) {
  // The window has shown the scene's warnings already, and takes what is on stderr for the reason of a stop.
  std::optional<WarningPrinter> warnings;
  if (!options.reports_frames) warnings.emplace(run.simulation());
  if (options.from_step) go_to_step(run, *options.from_step);
  if (warnings) print_warnings(ineffective_flags(run, shots, options));

  Progress progress("frame", shots.count());
  int done = 0;
  while (done < shots.count() && !Interruption::is_requested()) {
    const double playhead = shots.playhead(done + 1);
    const std::uint64_t now = run.simulation().steps_done();
    if (!run.halted()) run.step(std::max(static_cast<std::uint64_t>(playhead), now) - now);
    run.set_playhead(playhead);
    film.add(run.simulation());
    progress.show(++done);
    if (warnings) warnings->print_new();
    if (!options.reports_frames) continue;
    fmt::print("{} {}\n", done, shots.count());
    if (std::fflush(stdout) != 0) throw Error::system("cannot report the frames that are done");
  }
  return done;
}

// Closes the film, and adds to the error where its frames are.
Error with_whereabouts(const Error& error, Film& film) {
  try {
    return error.followed_by(film.cut_short());
  } catch (const Error& failure) {
    // The film's own failures already say that, and the first error may have been this very one.
    return std::string_view(failure.what()) == error.what() ? error : error.followed_by(failure.what());
  }
}

}  // namespace

void record_command(Device& device, const Scene& scene, const RecordOptions& options) {
  Run run(device, scene);
  print_warnings(ineffective_settings(run, scene, [&](const Parameter& parameter) {
    std::string reason =
        why_no_effect(run, parameter, run.simulation().parameters(), Results::numbers_and_pictures);
    // A snapshot goes on with whatever is set now, as if by hand.
    return reason.empty() && !scene.has_state ? why_not_filmed(run.script(), parameter, options) : reason;
  }));
  const Shots shots(run, options);

  const Interruption interruption;
  Film film(device, options.film);
  int done = 0;
  try {
    done = take_frames(run, shots, options, film);
  } catch (const Error& error) {
    throw with_whereabouts(error, film);
  } catch (const std::exception& error) {
    throw with_whereabouts(Error::failure(error.what()), film);
  }
  if (done < shots.count())
    throw Error::failure(fmt::format("interrupted after {} of {} frames", done, shots.count()),
                         film.cut_short());
  film.finish();
}

}  // namespace myxo
