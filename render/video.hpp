#pragma once

#include "render/recorder.hpp"

namespace myxo {

// The highest frame rate of a GIF. Delays are in hundredths of a second, and browsers treat a delay of 1 as
// 10.
constexpr int fastest_gif = 50;

// Whether the extension is ".mp4", ".webm" or ".gif".
bool is_video(std::string_view extension);

// Encodes through ffmpeg. An earlier file is replaced only when the new one is finished, which until then
// grows beside it as NAME.part.mp4. An MP4 of odd width or height repeats its last column or row.
std::unique_ptr<Recorder> open_video(const Path& file, Size size, int frames_per_second);

}  // namespace myxo
