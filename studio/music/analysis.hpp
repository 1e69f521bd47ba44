#pragma once

#include <span>

#include "studio/music/sound.hpp"

namespace myxo {

// Measures a sound's loudness, its three bands and its beats. Each curve is scaled to use its whole range.
MusicCurves analyse(std::span<const SoundSample> samples);

}  // namespace myxo
