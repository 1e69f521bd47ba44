#pragma once

#include "render/recorder.hpp"

namespace myxo {

// Writes STEM-00001.png and on. An earlier series is replaced as a whole, and only when the new one is
// finished, which until then grows beside it in the folder STEM.part.
std::unique_ptr<Recorder> open_picture_series(const Path& stem, Size size, bool overwrite);

}  // namespace myxo
