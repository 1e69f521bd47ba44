#include "app/window/session/music_player.hpp"

#include "render/recorder.hpp"

namespace myxo {
namespace {

constexpr double decoder_poll_interval = 0.05;

}  // namespace

void MusicPlayer::add(const Path& file) {
  if (decoded_.valid()) take_decoded();
  adds_to_ = scene_.open_count();
  decoded_ = std::async(std::launch::async, [file] { return decode_sound(file); });
  scene_.set_timeline_open(true);
}

void MusicPlayer::update(WakeTimer& wake_timer) {
  decode_if_needed();
  if (decoded_.valid()) {
    // The timer is set even if the sound is ready, since it takes another frame to show.
    wake_timer.wake_at(now() + decoder_poll_interval);
    if (decoded_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) take_decoded();
  }
  const std::optional<double> seconds = position();
  if (!seconds || !sound()) return speaker_.stop();
  speaker_.play(sound_, *seconds);
}

std::optional<double> MusicPlayer::position() const {
  if (!music() || !playback_.is_playing() || playback_.is_seeking() || playback_.is_running_to_halt())
    return std::nullopt;
  return music()->start + scene_.run().clock().seconds_at(playback_.position());
}

std::shared_ptr<const Sound> MusicPlayer::sound() const {
  return has_tried_music() ? sound_ : nullptr;
}

std::shared_ptr<const Sound> MusicPlayer::sound_for(const Path& output) {
  for (decode_if_needed(); decoded_.valid(); decode_if_needed()) take_decoded();
  if (!music()) return nullptr;
  if (!can_hold_sound(output)) {
    scene_.messages().tell("The music is left out, as only an MP4 or a WebM can hold sound.");
    return nullptr;
  }
  if (!sound()) scene_.messages().warn("The video has no sound, as the music file cannot be read.");
  return sound();
}

bool MusicPlayer::has_tried_music() const {
  return music() && tried_ && tried_->file == music()->file && tried_->curves == music()->curves;
}

void MusicPlayer::decode_if_needed() {
  if (decoded_.valid() || !music() || has_tried_music()) return;
  tried_ = music();
  sound_.reset();
  adds_to_.reset();
  decoded_ = std::async(std::launch::async, [wanted = *music()] { return decode_sound(wanted); });
}

void MusicPlayer::take_decoded() {
  Messages& messages = scene_.messages();
  if (!adds_to_) {
    try {
      sound_ = decoded_.get();
    } catch (const std::exception& error) {
      messages.warn(fmt::format(
          "{}\nThe scene plays as before, but without sound. Drop the file on the window to hear it.",
          error.what()));
    }
    return;
  }
  messages.attempt([&] {
    const std::shared_ptr<const Sound> added = decoded_.get();
    if (*adds_to_ != scene_.open_count() || !keyframes_.set_music(*added)) return;
    tried_ = music();
    sound_ = added;
    for (const std::string& warning : added->warnings) messages.warn(warning);
  });
}

}  // namespace myxo
