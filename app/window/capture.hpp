#pragma once

#include "app/window/output.hpp"
#include "app/window/viewport.hpp"

namespace myxo {

class FrameQueue;

// Screenshots and clips of the frames that the viewport shows, saved in the current folder.
class Capture {
 public:
  Capture(Device& device, Lab& lab, Viewport& viewport);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture();

  void take_screenshot();

  // A clip keeps to what this was when it began.
  Output& output() { return output_; }
  void toggle_recording();
  // Records each frame that is shown once, however fast they come.
  void record_into(std::unique_ptr<Recorder> recorder);
  bool is_recording() const { return queue_ != nullptr; }
  std::optional<Size> clip_size() const { return queue_ ? std::optional(size_) : std::nullopt; }
  double clip_seconds() const;

  // Adds the viewport's frame to the clip, for as long as it was on show.
  void record_frame();
  // Throws if the clip cannot be completed.
  void finish();

 private:
  void start();
  void add_due_frames();
  void count_time();

  Device& device_;
  Lab& lab_;
  Viewport& viewport_;
  Output output_;
  std::optional<Output> clip_;  // Nothing for a recorder that takes every frame and keeps no time.
  std::unique_ptr<FrameQueue> queue_;
  Path file_;
  Size size_;
  std::int64_t frames_ = 0;
  double frames_owed_ = 0;
  double counted_until_ = 0;
};

}  // namespace myxo
