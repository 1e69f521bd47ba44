#include <algorithm>
#include <cmath>

#include "app/cli/error_report.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/warnings.hpp"
#include "app/commands/commands.hpp"
#include "app/commands/record_music.hpp"
#include "base/interruption.hpp"
#include "render/caption.hpp"
#include "render/film.hpp"
#include "render/title_layout.hpp"
#include "render/video.hpp"
#include "studio/ineffective_settings.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

struct RecordOptions {
  FilmOptions film;
  std::optional<int> frames;  // By default, as many as the timeline or the take lasts, or else 300.
  std::optional<std::uint64_t> from_step;
  std::optional<double> steps_per_frame;  // By default, the scene's own pace.
  std::optional<Path> audio;
  bool reports_frames = false;  // Prints the progress on stdout, for the window that started it.
};

constexpr int default_frames = 300;
constexpr double most_frames = 1e8;

// Which moment of the run each frame shows. Frames count from 1, and the first comes after the start.
class FrameSchedule {
 public:
  FrameSchedule(Run& run, const RecordOptions& options)
      : clock_(run.clock()),
        rate_(options.film.frames_per_second),
        first_step_(options.from_step.value_or(run.simulation().steps_done())),
        start_(static_cast<double>(first_step_)),
        pace_(options.steps_per_frame),
        has_script_(run.seconds_left().has_value()),
        count_(options.frames.value_or(default_frames)) {
    if (start_ < static_cast<double>(run.earliest_step()))
      throw Error::input({"--from-step"}, fmt::format("the run begins at step {}", run.earliest_step()));
    if (!has_script_ && !pace_) {
      pace_ = run.script().timeline.music ? clock_.pace_at(start_) / rate_
                                          : run.simulation().parameters().get<double>("view.speed");
    }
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

  double first_second() const { return clock_.seconds_at(start_); }
  int count() const { return count_; }
  // Whether a take or a timeline has yet to end. If so, the camera still moves after the rules have halted.
  bool follows_script() const { return has_script_; }
  // Whether the frame rate decides which moments the frames show.
  bool follows_clock() const { return !pace_; }
  // Returns the moment that a frame shows, in steps.
  double playhead(int frame) const {
    if (!has_script_) return start_ + std::round(*pace_ * frame);
    return std::min(end_, pace_ ? start_ + (*pace_ * frame)
                                : clock_.step_at(clock_.seconds_at(start_) + (frame / rate_)));
  }
  // The step that a frame shows. Without a script it is exact even where a double cannot hold it.
  std::uint64_t step(int frame) const {
    if (has_script_) return whole_step(playhead(frame));
    return first_step_ + std::min(whole_step(std::round(*pace_ * frame)), UINT64_MAX - first_step_);
  }

 private:
  const Clock& clock_;
  double rate_;
  std::uint64_t first_step_;
  double start_;
  double end_ = 0x1p64;
  std::optional<double> pace_;  // The steps in each frame. If it is empty, frames follow the clock.
  bool has_script_;
  int count_;
};

// Explains why setting this parameter of the view would not change the film. Returns "" if it would.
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
  // If there is a timeline, the speed still decides on which step each keyframe falls.
  return options.steps_per_frame && script.timeline.empty() ? "--steps-per-frame sets the pace" : "";
}

// The run must be at the step where the film begins.
std::vector<std::string> ineffective_flags(Run& run, const FrameSchedule& schedule,
                                           const RecordOptions& options) {
  const FilmOptions& film = options.film;
  const Simulation& simulation = run.simulation();
  std::vector<std::string> warnings;
  if (film.frames_per_second != FilmOptions().frames_per_second && !schedule.follows_clock() &&
      !is_video(extension_of(film.output))) {
    warnings.emplace_back(
        "--fps: this has no effect on which steps the frames show, and PNGs have no rate of play. "
        "--steps-per-frame sets the pace.");
  }
  if (options.steps_per_frame && film.sound && run.script().timeline.has_followers()) {
    warnings.emplace_back(
        "--steps-per-frame: the music keeps its own speed, so the parameters that follow it may be out of "
        "time");
  }
  if (film.loops && schedule.count() < 4)
    warnings.push_back(no_effect_warning({"--loop"}, "a loop needs at least 4 frames"));
  if (film.caption && !caption_fits(step_caption(simulation), film.resolution)) {
    warnings.push_back(fmt::format("--caption: a frame of {} is too small to show all of the caption",
                                   to_text(film.resolution)));
  }
  if (!run.halted()) return warnings;
  const std::string reason = fmt::format("the run halts at step {}", simulation.steps_done());
  if (options.from_step > simulation.steps_done())
    warnings.push_back(fmt::format("--from-step: {}, so every frame shows that step", reason));
  if (options.steps_per_frame && !schedule.follows_script())
    warnings.push_back(no_effect_warning({"--steps-per-frame"}, reason));
  return warnings;
}

void go_to_step(Run& run, std::uint64_t step) {
  run.seek_towards(step);
  const std::uint64_t reached = run.simulation().steps_done();
  step_with_progress(run, std::max(step, reached) - reached);
}

// Returns how many frames it recorded, which is all of them unless the user interrupted.
int record_frames(Run& run, const FrameSchedule& schedule, const RecordOptions& options, Film& film) {
  // The window has already shown the scene's warnings, and would read anything on stderr as an error.
  std::optional<WarningRelay> warnings;
  if (!options.reports_frames) warnings.emplace(run.simulation(), print_warnings);
  if (options.from_step) go_to_step(run, *options.from_step);
  if (warnings) print_warnings(ineffective_flags(run, schedule, options));

  Progress progress("frame", schedule.count());
  int done = 0;
  while (done < schedule.count() && !Interruption::is_requested()) {
    const double playhead = schedule.playhead(done + 1);
    const std::uint64_t now = run.simulation().steps_done();
    if (!run.halted()) run.step(std::max(schedule.step(done + 1), now) - now);
    run.set_playhead(playhead);
    film.add(run.simulation(), run.script().timeline.titles_at(run.clock().seconds_at(playhead)));
    progress.show(++done);
    if (warnings) warnings->pass_on_new();
    if (!options.reports_frames) continue;
    fmt::print("{} {}\n", done, schedule.count());
    if (std::fflush(stdout) != 0) throw Error::system("cannot report the frames that are done");
  }
  return done;
}

void record_command(Device& device, const Scene& scene, RecordOptions options) {
  Run run = with_wait_notice([&] { return Run(device, scene); });
  for (const Title& title : run.script().timeline.titles) check_title_glyphs(title.text);
  const std::uint64_t opening_step = run.simulation().steps_done();
  const FilmMusic music =
      prepare_music(run, options.audio, options.film.output,
                    run.clock().seconds_at(static_cast<double>(options.from_step.value_or(opening_step))));
  // New music may have taken a snapshot back to the start of its run.
  if (run.simulation().steps_done() != opening_step && !options.from_step) options.from_step = opening_step;
  if (!options.reports_frames) print_warnings(music.warnings);
  print_warnings(ineffective_settings(run, scene, [&](const Parameter& parameter) {
    std::string reason =
        why_no_effect(run, parameter, run.simulation().parameters(), Results::numbers_and_pictures);
    // For a snapshot, a setting overrides the script, as a change in the window does.
    return reason.empty() && !scene.has_state ? why_not_filmed(run.script(), parameter, options) : reason;
  }));
  const FrameSchedule schedule(run, options);
  options.film.frames = schedule.count();
  options.film.sound = music.sound;
  if (music.sound)
    options.film.sound_start = run.script().timeline.music.value().start + schedule.first_second();

  const Interruption interruption;
  Film film(device, options.film);
  int done = 0;
  ErrorReport errors;
  errors.attempt([&] {
    done = record_frames(run, schedule, options, film);
    return "";
  });
  if (errors.has_failed()) errors.attempt([&] { return film.cut_short(); });
  errors.throw_if_failed();
  if (done < schedule.count())
    throw Error::failure(fmt::format("interrupted after {} of {} frames", done, schedule.count()),
                         film.cut_short());
  film.finish();
}

}  // namespace

CommandAction declare_record(Command& command) {
  const auto options = std::make_shared<RecordOptions>();
  FilmOptions& film = options->film;
  command.describe("record", "Film a scene with no window");
  command.add_scene().required();
  command
      .add_text("-o,--output", film.output, "OUT",
                "NAME.mp4, .webm or .gif, NAME.png for numbered frames, or a folder of them")
      .required();
  command.add_number<std::int64_t>(
      "--frames", options->frames, 1, 1e8,
      "How many frames; by default, the timeline's or the take's length, or 300");
  command.add_number<std::int64_t>("--from-step", options->from_step, 0, 1e14,
                                   "Run to this step unseen first");
  command.add_number<Size>("--resolution", film.resolution, 1, 8192, "The frames' size (1920x1080)");
  command.add_number<std::int64_t>("--fps", film.frames_per_second, 1, 1000, "Frames a second (30)");
  command.add_number<double>("--steps-per-frame", options->steps_per_frame, 0, 1e6,
                             "By default, the scene's view.speed, or the pace of its timeline or take");
  command.add_number<std::int64_t>("--supersample", film.supersampling, 1, 4,
                                   "Paint N times as wide and high, and average (1)");
  command.add_switch("--caption", film.caption, "Show the step in a corner");
  command.add_text("--audio", options->audio, "FILE", "Add this music, in place of any that the scene has");
  command.add_switch("--loop", film.loops, "Make the end flow into the start");
  command.add_hidden_switch("--report-frames", options->reports_frames);
  command.add_switch("--force", film.force, "Replace files that exist");
  return [options](SharedOptions& shared) {
    shared.with_device([&](Device& device) { record_command(device, shared.scene, *options); });
  };
}

}  // namespace myxo
