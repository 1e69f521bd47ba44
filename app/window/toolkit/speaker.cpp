#include "app/window/toolkit/speaker.hpp"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

#include <cmath>

namespace myxo {
namespace {

// These are in samples. The queue is long enough to outlast a slow frame.
constexpr std::int64_t largest_lag = Sound::samples_a_second / 6;
constexpr std::int64_t queue_length = Sound::samples_a_second / 2;

SDL_AudioDeviceID open_sound_device() {
  // ALSA and PulseAudio print errors of their own when they find no device.
  const int errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDERR_FILENO);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Myxo");
  const SDL_AudioSpec format{
      .freq = Sound::samples_a_second, .format = AUDIO_S16LSB, .channels = 2, .samples = 1024};
  const SDL_AudioDeviceID device =
      SDL_Init(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0) : 0;
  dup2(errors, STDERR_FILENO);
  close(errors);
  close(nowhere);
  return device;
}

}  // namespace

Speaker::~Speaker() {
  if (device_) SDL_Quit();
}

void Speaker::play(const std::shared_ptr<const Sound>& sound, double seconds) {
  if (!device_) device_ = open_sound_device();
  if (*device_ == 0) return;
  const auto queued = [&] {
    return static_cast<std::int64_t>(SDL_GetQueuedAudioSize(*device_) / sizeof(SoundSample));
  };
  const std::int64_t wanted = std::llround(seconds * Sound::samples_a_second);
  if (sound != playing_ || std::abs(next_ - queued() - wanted) > largest_lag) {
    SDL_ClearQueuedAudio(*device_);
    playing_ = sound;
    next_ = wanted;
  }
  std::vector<SoundSample> samples(queue_length - queued());
  for (SoundSample& sample : samples) sample = sound->at(next_++);
  SDL_QueueAudio(*device_, samples.data(), static_cast<Uint32>(samples.size() * sizeof(SoundSample)));
  SDL_PauseAudioDevice(*device_, 0);
}

void Speaker::stop() {
  if (!playing_) return;
  playing_.reset();
  SDL_PauseAudioDevice(device_.value(), 1);
  SDL_ClearQueuedAudio(*device_);
}

}  // namespace myxo
