#pragma once

#include "app/window/view/film_settings.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

class FrameQueue;

// Screenshots and clips of the frames that the viewport shows, saved in the current folder.
class Capture {
 public:
  Capture(Device& device, OpenScene& scene, Viewport& viewport);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture();

  void take_screenshot();

  // A clip keeps the settings that it began with.
  FilmSettings& settings() { return settings_; }
  void toggle_recording();
  // Records every frame exactly once, however fast the frames come.
  void record_into(std::unique_ptr<Recorder> recorder);
  bool is_recording() const { return queue_ != nullptr; }
  std::optional<Size> clip_size() const { return queue_ ? std::optional(size_) : std::nullopt; }
  double clip_seconds() const;

  // Adds the viewport's frame to the clip, and repeats it to fill the time for which it was shown.
  void record_frame();
  // Throws if the clip cannot be completed.
  void finish();

 private:
  void start();
  void add_due_frames();
  void count_time();

  Device& device_;
  OpenScene& scene_;
  Viewport& viewport_;
  FilmSettings settings_;
  // The settings of the clip. Empty after `record_into`, which keeps no time.
  std::optional<FilmSettings> clip_;
  std::unique_ptr<FrameQueue> queue_;
  Path file_;
  Size size_;
  std::int64_t frames_ = 0;
  double frames_owed_ = 0;
  double counted_until_ = 0;
};

}  // namespace myxo
