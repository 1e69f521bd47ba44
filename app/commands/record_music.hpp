#pragma once

#include "studio/music/sound.hpp"
#include "studio/run.hpp"

namespace myxo {

struct FilmMusic {
  std::shared_ptr<const Sound> sound;  // Null if the film will be silent.
  std::vector<std::string> warnings;
};

// Puts the file that --audio names on the run's timeline, and decodes the timeline's music for the output.
// Without a timeline to keep time with, the music begins at `first_second`, where the recording does.
// A bad --audio is refused. If the scene's own music cannot be had, the film is made without it.
FilmMusic prepare_music(Run& run, const std::optional<Path>& audio, const Path& output, double first_second);

}  // namespace myxo
