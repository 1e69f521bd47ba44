#pragma once

#include "studio/playback/view_recorder.hpp"

namespace myxo {

// Gives the script a new timeline. A track that changes replaces what the take recorded for its parameter.
// Returns the first step at which the world would differ, or UINT64_MAX. The caller must rewind to there.
std::uint64_t replace_timeline(ScriptPlayer& player, ViewRecorder& view, Timeline timeline);

// Removes the tracks that an edit of the scene has left without a parameter, or with values out of range.
void drop_unsuitable_tracks(Timeline& timeline, const Parameters& parameters);

}  // namespace myxo
