#pragma once

#include "render/recorder.hpp"

namespace myxo {

// Writes STEM-00001.png and so on. If there is an earlier series, the new frames go to the folder STEM.part,
// and replace the whole series only when the recording is finished.
std::unique_ptr<Recorder> open_picture_series(const Path& stem, Size size, bool overwrite);

}  // namespace myxo
