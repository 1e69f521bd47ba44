#pragma once

#include <memory>
#include <span>

#include "base/files.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// Frames as a Painter makes them, in host memory.
using Pixels = std::span<const std::byte>;

inline std::size_t frame_bytes(Size size) {
  return std::size_t{4} * static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

// Writes frames of one size to a file. If it fails or is destroyed early, the frames so far stay playable,
// and any Error says where they are.
class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  virtual void add(Pixels pixels) = 0;
  // Takes the bytes of the last frame's SoundSamples. Call it only if the output `can_hold_sound`.
  virtual void add_sound(std::span<const std::byte> /*samples*/) {}
  virtual void finish() = 0;
  // Ends the recording without replacing an earlier one, and returns a sentence that says where the frames
  // are.
  virtual std::string cut_short() = 0;
};

// Whether the output is an MP4 or a WebM, and is not a pipe.
bool can_hold_sound(const Path& output);

// Writes NAME.mp4, NAME.webm or NAME.gif through ffmpeg, NAME.png as NAME-00001.png and on, or a folder of
// frame-00001.png and on.
std::unique_ptr<Recorder> open_recorder(const Path& output, Size size, int frames_per_second, bool overwrite);

}  // namespace myxo
