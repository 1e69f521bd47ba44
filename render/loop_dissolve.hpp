#pragma once

#include <cstdio>

#include "render/recorder.hpp"

namespace myxo {

// Makes a clip's end flow into its start. Nothing comes before the first frame, so the last frames dissolve
// into the first ones played backwards. The opening stays untouched, and whatever grew from a word draws back
// into it.
class LoopDissolve {
 public:
  LoopDissolve(Size size, std::int64_t frames, int frames_per_second);

  // Call this with every frame in turn, counting from 0.
  void apply(std::int64_t frame, std::span<std::byte> pixels);

 private:
  std::int64_t frames_;
  std::int64_t length_;  // Of the dissolve, in frames.
  // The first frames wait in a file, since they may be too large for memory.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> opening_{std::tmpfile(), std::fclose};
};

}  // namespace myxo
