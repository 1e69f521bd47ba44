#include "render/soundtrack.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace myxo {
namespace {

// These are in samples.
constexpr std::int64_t largest_drift = Sound::samples_a_second / 6;
constexpr std::int64_t splice_length = Sound::samples_a_second / 200;
constexpr std::int64_t longest_fade = Sound::samples_a_second / 4;

// Keeps the power constant, so that there is no dip between two unrelated sounds.
SoundSample crossfaded(SoundSample from, SoundSample to, std::int64_t done, std::int64_t length) {
  const double share = static_cast<double>(done) / static_cast<double>(length);
  const double angle = share * std::numbers::pi / 2;
  for (std::size_t channel = 0; channel < from.size(); ++channel) {
    const double mixed = (from[channel] * std::cos(angle)) + (to[channel] * std::sin(angle));
    from[channel] = static_cast<std::int16_t>(std::lround(std::clamp(mixed, -32768.0, 32767.0)));
  }
  return from;
}

}  // namespace

Soundtrack::Soundtrack(std::shared_ptr<const Sound> sound, int frames_per_second,
                       std::optional<std::int64_t> frames, bool loops)
    : sound_(std::move(sound)), frames_per_second_(frames_per_second), loops_(loops) {
  if (frames) length_ = samples_before(*frames);
}

std::int64_t Soundtrack::samples_before(std::int64_t frame) const {
  return frame * Sound::samples_a_second / frames_per_second_;
}

std::vector<SoundSample> Soundtrack::next(std::optional<double> seconds) {
  const std::int64_t first = samples_before(frames_done_);
  const std::optional<std::int64_t> before = offset_;
  if (!seconds) {
    offset_.reset();
  } else if (const std::int64_t wanted = std::llround(*seconds * Sound::samples_a_second) - first;
             !offset_ || std::abs(wanted - *offset_) > largest_drift) {
    offset_ = wanted;
  }
  if (frames_done_ == 0) first_offset_ = offset_;
  // A jump in the music would click. The start of the piece and the seam of a loop are no jumps.
  const bool jumps = offset_ != before && (frames_done_ > 0 || (!loops_ && offset_ != 0));

  std::vector<SoundSample> samples(samples_before(++frames_done_) - first);
  const std::int64_t splice = jumps ? std::min(splice_length, std::ssize(samples)) : 0;
  for (std::int64_t i = 0; i < std::ssize(samples); ++i) {
    const auto at = [&](std::optional<std::int64_t> offset) {
      return offset ? sound_->at(first + i + *offset) : SoundSample{};
    };
    samples[i] =
        shape_ends(i < splice ? crossfaded(at(before), at(offset_), i, splice) : at(offset_), first + i);
  }
  return samples;
}

// A loop's end fades into the music that leads up to its start. If the piece has none, the music that follows
// its end fades into its start instead.
SoundSample Soundtrack::shape_ends(SoundSample sample, std::int64_t index) const {
  if (!length_) return sample;
  const std::int64_t fade = std::min(longest_fade, *length_ / 4);
  const std::int64_t into_end = index - (*length_ - fade);
  const auto goes_on = [&](std::int64_t offset) { return *length_ + offset < std::ssize(sound_->samples); };
  if (!loops_ || !first_offset_)
    return into_end >= 0 && offset_ && goes_on(*offset_) ? crossfaded(sample, {}, into_end, fade) : sample;
  if (*first_offset_ >= fade || !goes_on(*first_offset_)) {
    // A piece that the clip holds whole may be a loop already, so it is left as it is.
    const bool is_whole = *first_offset_ == 0;
    return into_end >= 0 && !is_whole
               ? crossfaded(sample, sound_->at(*first_offset_ + index - *length_), into_end, fade)
               : sample;
  }
  return index < fade ? crossfaded(sound_->at(*first_offset_ + *length_ + index), sample, index, fade)
                      : sample;
}

}  // namespace myxo
