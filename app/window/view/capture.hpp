#pragma once

#include <utility>

#include "app/window/session/music_player.hpp"
#include "app/window/view/film_settings.hpp"
#include "app/window/view/viewport.hpp"
#include "render/compositor.hpp"

namespace myxo {

class FrameQueue;

// Screenshots and clips of the frames that the viewport shows, saved in the current folder.
class Capture {
 public:
  Capture(Device& device, OpenScene& scene, Viewport& viewport, MusicPlayer& music);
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
  // The length at which the clip will end by itself, if it has one.
  std::optional<double> clip_length() const;
  // Returns the clip that has been saved since the last call, if any.
  std::optional<Path> take_finished() { return std::exchange(finished_, std::nullopt); }

  // Adds the viewport's frame to the clip, and repeats it to fill the time for which it was shown.
  void record_frame();
  // Throws if the clip cannot be completed.
  void finish();

 private:
  void start();
  void begin_queue(std::unique_ptr<Recorder> recorder, ClipPlan plan);
  void add_due_frames();
  void count_time();

  Device& device_;
  OpenScene& scene_;
  Viewport& viewport_;
  MusicPlayer& music_;
  FilmSettings settings_;
  // The settings of the clip. Empty after `record_into`, which keeps no time.
  std::optional<FilmSettings> clip_;
  std::unique_ptr<FrameQueue> queue_;
  ClipPlan plan_;
  Path file_;
  std::optional<Path> finished_;
  Size size_;
  std::int64_t frames_ = 0;
  double frames_owed_ = 0;
  double counted_until_ = 0;
};

}  // namespace myxo
