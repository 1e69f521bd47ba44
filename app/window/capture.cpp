#include "app/window/capture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "sim/files/picture.hpp"

namespace myxo {
namespace {

constexpr int clip_rate = 30;
// A longer wait for a frame, as when a scene opens, is cut short in the clip.
constexpr double longest_hold = 1;

// "myxo-20250131-235959.png", with "-2" and so on added if that is taken.
Path unused_name(std::string_view extension) {
  const std::time_t time = std::time(nullptr);
  std::tm local{};
  localtime_r(&time, &local);
  std::array<char, 32> stamp{};
  const std::string stem(stamp.data(),
                         std::strftime(stamp.data(), stamp.size(), "myxo-%Y%m%d-%H%M%S", &local));
  Path name = fmt::format("{}{}", stem, extension);
  for (int copy = 2; std::filesystem::exists(std::filesystem::symlink_status(name)); ++copy) {
    name = fmt::format("{}-{}{}", stem, copy, extension);
  }
  return name;
}

std::string where(const Path& file) {
  return fmt::format("{} in {}", file.string(), std::filesystem::current_path().string());
}

}  // namespace

void Capture::take_screenshot() {
  messages_.attempt([&] {
    const Path file = unused_name(".png");
    write_colour_png(file, viewport_.frame().size(), viewport_.frame().read());
    messages_.tell("Saved " + where(file));
  });
}

void Capture::toggle_recording() {
  messages_.attempt([&] { is_recording() ? finish() : start(); });
}

double Capture::clip_seconds() const {
  return static_cast<double>(frames_) / clip_rate;
}

void Capture::record_frame() {
  if (is_recording() && !messages_.attempt([&] { add_due_frames(); })) recorder_.reset();
}

void Capture::finish() {
  if (!is_recording()) return;
  const std::unique_ptr<Recorder> recorder = std::move(recorder_);
  if (frames_ == 0) recorder->add(viewport_.frame().read());
  recorder->finish();
  messages_.tell("Saved " + where(output_));
}

void Capture::start() {
  output_ = unused_name(format_ == ClipFormat::video ? ".mp4" : "");
  size_ = viewport_.frame().size();
  recorder_ = open_recorder(output_, size_, clip_rate, false);
  frames_ = 0;
  frames_owed_ = 1;
  counted_until_ = now();
}

void Capture::add_due_frames() {
  const double time = now();
  frames_owed_ += std::min(time - counted_until_, longest_hold) * clip_rate;
  counted_until_ = time;
  const int due = static_cast<int>(frames_owed_);
  frames_owed_ -= due;
  if (due == 0) return;

  const Pixels pixels = viewport_.frame().read();
  recorder_->add(pixels);
  ++frames_;
  if (format_ == ClipFormat::pictures) return;

  // A video repeats a slow frame to keep time. Writing the repeats is not counted as time on show, or an
  // encoder that falls behind would be given ever more to do.
  const double repeats_began = now();
  for (int repeat = 1; repeat < due; ++repeat, ++frames_) recorder_->add(pixels);
  counted_until_ += now() - repeats_began;
}

}  // namespace myxo
