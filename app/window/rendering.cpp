#include "app/window/rendering.hpp"

#include "app/window/workbench.hpp"
#include "base/process.hpp"
#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "studio/run.hpp"
#include "studio/saving/saved_scene.hpp"

namespace myxo {
namespace {

std::vector<std::string> command_for(Workbench& bench, const Path& scene, const Path& file) {
  const Output& output = bench.capture.output();
  const glm::ivec2 shown(bench.viewport.picture().size());
  std::vector<std::string> command{"/proc/self/exe",
                                   "record",
                                   scene,
                                   "--report-frames",
                                   "--output=" + file.string(),
                                   "--device=" + bench.device.info().selector(),
                                   "--resolution=" + to_text(output.resolution({shown.x, shown.y})),
                                   fmt::format("--fps={}", output.rate()),
                                   fmt::format("--supersample={}", output.supersampling)};
  if (output.caption) command.emplace_back("--caption");
  return command;
}

}  // namespace

struct Rendering::Job {
  TemporaryFolder folder;
  Path file;
  std::optional<Process> child;
  Progress progress;
  // The first report, since compiling and any warm-up say nothing of the pace.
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

Rendering::Rendering(Messages& messages) : messages_(messages) {}

Rendering::~Rendering() {
  cancel();
}

void Rendering::start(Workbench& bench) {
  if (job_) return;
  messages_.attempt([&] {
    auto job = std::make_unique<Job>();
    const Path scene = job->folder.path() / "scene.toml";
    Run& run = bench.lab.run();
    save_run(run, scene);
    if (!run.is_replayable())
      messages_.warn(
          "The rules were edited during this run, so the render has its settings but not its take.");
    // The file appears only later, so its name must be one that no clip can take meanwhile.
    job->file = unused_name(fmt::format("-render{}", bench.capture.output().extension()));
    job->child.emplace(command_for(bench, scene, job->file), "A second copy of Myxo does the rendering.");
    job_ = std::move(job);
  });
}

void Rendering::cancel() {
  if (!job_) return;
  job_->child->stop();
  job_->progress.is_cancelled = true;
}

std::optional<Rendering::Progress> Rendering::follow() {
  if (!job_) return std::nullopt;
  job_->read_report();
  if (!job_->child->has_ended()) return job_->progress;

  const std::unique_ptr<Job> job = std::move(job_);
  std::string said = job->child->errors();
  // Warnings about the device or the model may come before the reason why it stopped.
  constexpr std::string_view opening = "myxo: ";
  if (const std::size_t last = ("\n" + said).rfind(fmt::format("\n{}", opening)); last != std::string::npos)
    said.erase(0, last + opening.size());
  if (job->child->wait() == 0) {
    // Whoever asked for it may have walked away.
    messages_.confirm("Saved " + where_saved(job->file), true);
  } else if (job->progress.is_cancelled) {
    messages_.tell(said.empty() ? "The render was cancelled." : "The render was " + said);
  } else {
    messages_.attempt(
        [&] { throw Error::failure("the render stopped: " + (said.empty() ? "it gave no reason" : said)); });
  }
  return std::nullopt;
}

}  // namespace myxo
