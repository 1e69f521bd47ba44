#pragma once

#include "render/recorder.hpp"

namespace myxo {

// A GIF counts in hundredths of a second, and browsers show a frame of one hundredth for ten.
constexpr int fastest_gif = 50;

// Whether it is ".mp4", ".webm" or ".gif".
bool is_video(std::string_view extension);

// Encodes through ffmpeg. An earlier file is replaced only when the new one is finished, which until then
// grows beside it as NAME.part.mp4. An MP4 of odd width or height repeats its last column or row.
std::unique_ptr<Recorder> open_video(const Path& file, Size size, int frames_per_second);

}  // namespace myxo
