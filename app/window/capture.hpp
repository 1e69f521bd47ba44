#pragma once

#include "app/window/viewport.hpp"

namespace myxo {

enum class ClipFormat : std::uint8_t { video, pictures };

// Screenshots and clips of the frames that the viewport shows, saved in the current folder.
class Capture {
 public:
  Capture(Viewport& viewport, Messages& messages) : viewport_(viewport), messages_(messages) {}

  void take_screenshot();

  ClipFormat format() const { return format_; }
  void set_format(ClipFormat format) { format_ = format; }
  void toggle_recording();
  bool is_recording() const { return recorder_ != nullptr; }
  std::optional<Size> clip_size() const { return recorder_ ? std::optional(size_) : std::nullopt; }
  double clip_seconds() const;

  // Adds the viewport's frame to the clip, for as long as it was on show.
  void record_frame();
  // Throws if the clip cannot be completed.
  void finish();

 private:
  void start();
  void add_due_frames();

  Viewport& viewport_;
  Messages& messages_;
  ClipFormat format_ = ClipFormat::video;
  std::unique_ptr<Recorder> recorder_;
  Path output_;
  Size size_;
  std::int64_t frames_ = 0;
  double frames_owed_ = 0;
  double counted_until_ = 0;
};

}  // namespace myxo
