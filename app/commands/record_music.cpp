#include "app/commands/record_music.hpp"

#include "render/recorder.hpp"

namespace myxo {

FilmMusic prepare_music(Run& run, const std::optional<Path>& audio, const Path& output, double first_second) {
  FilmMusic music;
  Timeline timeline = run.script().timeline;
  if (audio) {
    if (audio->empty()) throw Error::input({"--audio"}, "it needs a file name");
    music.sound = decode_sound(*audio);
    timeline.set_music(music.sound->file, music.sound->curves);
    if (run.script().timeline.empty()) timeline.music->start = -first_second;
  }
  if (!timeline.music) {
    if (timeline.has_followers())
      music.warnings.emplace_back("some parameters follow the music, but there is none. --audio adds some.");
    return music;
  }
  if (timeline.length == 0 && run.length() <= first_second) timeline.length = timeline.music->end();
  if (timeline != run.script().timeline) run.set_timeline(timeline);

  if (!can_hold_sound(output)) {
    return {nullptr,
            {fmt::format("{}: the music is left out, as only an MP4 or a WebM file can hold sound",
                         output.string())}};
  }
  try {
    if (!music.sound) music.sound = decode_sound(*timeline.music);
    music.warnings = music.sound->warnings;
  } catch (const Error& error) {
    music.warnings.emplace_back(
        error.followed_by("The video has no sound. --audio names another file.").what());
  }
  return music;
}

}  // namespace myxo
