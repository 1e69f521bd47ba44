#pragma once

#include "render/recorder.hpp"

namespace myxo {

// H.264 in an MP4, through ffmpeg. An odd width or height gains a black column or row.
std::unique_ptr<Recorder> open_video(const Path& file, Size size, int frames_per_second);

}  // namespace myxo
