#pragma once

#include <future>

#include "app/window/session/keyframe_editor.hpp"
#include "app/window/toolkit/speaker.hpp"

namespace myxo {

// Decodes the timeline's music in the background, and plays it in time with the playhead.
class MusicPlayer {
 public:
  MusicPlayer(OpenScene& scene, const Playback& playback, KeyframeEditor& keyframes)
      : scene_(scene), playback_(playback), keyframes_(keyframes) {}

  // Puts a file on the timeline once it has been decoded. A file that is refused becomes a message.
  void add(const Path& file);
  bool is_adding() const { return decoded_.valid() && adds_to_; }
  // Call this every frame, after the playhead has moved.
  void update(WakeTimer& wake_timer);

  // Call this instead while the world waits.
  void fall_silent() { speaker_.stop(); }
  // The second of the piece that the playhead is at. It is empty unless the music is playing.
  std::optional<double> position() const;
  // The timeline's music. It is null if there is none, or if it has not been decoded.
  std::shared_ptr<const Sound> sound() const;
  // Waits for the sound that a recording should have. If the music must be left out, it tells the user why.
  std::shared_ptr<const Sound> sound_for(const Path& output);

 private:
  const std::optional<Music>& music() const { return scene_.run().script().timeline.music; }
  bool has_tried_music() const;
  void decode_if_needed();
  void take_decoded();

  OpenScene& scene_;
  const Playback& playback_;
  KeyframeEditor& keyframes_;
  Speaker speaker_;
  std::future<std::shared_ptr<const Sound>> decoded_;
  std::optional<std::uint64_t> adds_to_;  // The scene's open count, if the file being decoded is new to it.
  std::optional<Music> tried_;            // The music that `sound_` is for.
  std::shared_ptr<const Sound> sound_;
};

}  // namespace myxo
