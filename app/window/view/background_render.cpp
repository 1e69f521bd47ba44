#include "app/window/view/background_render.hpp"

#include "app/window/toolkit/output_names.hpp"
#include "base/process.hpp"
#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "studio/saving/saved_scene.hpp"

namespace myxo {
namespace {
std::vector<std::string> command_for(const Device& device, const FilmSettings& settings, glm::ivec2 shown,
                                     const Path& scene, const Path& file) {
  std::vector<std::string> command{"/proc/self/exe",
                                   "record",
                                   scene,
                                   "--report-frames",
                                   "--output=" + file.string(),
                                   "--device=" + device.info().selector(),
                                   "--resolution=" + to_text(settings.resolution({shown.x, shown.y})),
                                   fmt::format("--fps={}", settings.rate()),
                                   fmt::format("--supersample={}", settings.supersampling)};
  if (settings.caption) command.emplace_back("--caption");
  if (settings.loops) command.emplace_back("--loop");
  if (settings.seconds > 0)
    command.push_back(fmt::format("--frames={}", settings.frames_in(settings.seconds)));
  return command;
}

}  // namespace

struct BackgroundRender::Job {
  TemporaryFolder folder;
  Path file;
  std::optional<Process> child;
  Progress progress;
  // The time left is estimated from the first report on, which leaves out compiling and any warm-up.
  std::int64_t first_done = 0;
  double first_time = 0;

  void read_report() {
    const std::string line = child->latest_line();
    const auto words = split(line, ' ');
    const std::int64_t done = parse_number<std::int64_t>(words.front()).value_or(0);
    if (done <= progress.done) return;
    progress.done = done;
    progress.total = parse_number<std::int64_t>(words.back()).value_or(done);
    if (first_done == 0) {
      first_done = done;
      first_time = now();
    } else {
      progress.seconds_left = (now() - first_time) * static_cast<double>(progress.total - done) /
                              static_cast<double>(done - first_done);
    }
  }
};

BackgroundRender::BackgroundRender(const Device& device, OpenScene& scene, const Viewport& viewport,
                                   MusicPlayer& music)
    : device_(device), scene_(scene), viewport_(viewport), music_(music) {}

BackgroundRender::~BackgroundRender() {
  cancel();
}

void BackgroundRender::start(const FilmSettings& settings) {
  if (job_) return;
  scene_.messages().attempt([&] {
    auto job = std::make_unique<Job>();
    const Path scene = job->folder.path() / "scene.toml";
    Run& run = scene_.run();
    save_run(run, scene);
    if (!run.is_replayable())
      scene_.messages().warn(
          "The rules were edited during this run, so the render has its settings but not its take.");
    // The file appears only later, so its name must be one that no clip can take meanwhile.
    job->file = unused_name(fmt::format("-render{}", settings.extension()));
    // The child decodes the music for itself, but only the window can say why there will be none.
    music_.sound_for(job->file);
    job->child.emplace(
        command_for(device_, settings, glm::ivec2(viewport_.picture().size()), scene, job->file),
        "A second copy of Myxo does the rendering.");
    job_ = std::move(job);
  });
}

void BackgroundRender::cancel() {
  if (!job_) return;
  job_->child->stop();
  job_->progress.is_cancelled = true;
}

std::optional<BackgroundRender::Progress> BackgroundRender::poll() {
  if (!job_) return std::nullopt;
  job_->read_report();
  if (!job_->child->has_ended()) return job_->progress;

  const std::unique_ptr<Job> job = std::move(job_);
  std::string errors = job->child->errors();
  // Warnings about the device or the model may come before the reason why it stopped.
  constexpr std::string_view opening = "myxo: ";
  if (const std::size_t last = ("\n" + errors).rfind(fmt::format("\n{}", opening)); last != std::string::npos)
    errors.erase(0, last + opening.size());
  if (job->child->wait() == 0) {
    finished_ = job->file;
  } else if (job->progress.is_cancelled) {
    scene_.messages().tell(errors.empty() ? "The render was cancelled." : "The render was " + errors);
  } else {
    scene_.messages().attempt([&] {
      throw Error::failure("the render stopped: " + (errors.empty() ? "it gave no reason" : errors));
    });
  }
  return std::nullopt;
}

}  // namespace myxo
