#pragma once

#include <optional>

#include "studio/music/sound.hpp"

namespace myxo {

// Cuts the sound of a clip from a piece of music, one frame's worth at a time.
class Soundtrack {
 public:
  // If the clip's length is known, its sound fades out at the end or, if it `loops`, flows into its start.
  Soundtrack(std::shared_ptr<const Sound> sound, int frames_per_second, std::optional<std::int64_t> frames,
             bool loops);

  // Returns the next frame's sound, which begins at this second of the piece, or silence if none is given.
  // The music plays on unbroken for as long as it is close to that second.
  std::vector<SoundSample> next(std::optional<double> seconds);

 private:
  std::int64_t samples_before(std::int64_t frame) const;
  SoundSample shape_ends(SoundSample sample, std::int64_t index) const;

  std::shared_ptr<const Sound> sound_;
  int frames_per_second_;
  std::optional<std::int64_t> length_;  // In samples.
  bool loops_;
  std::int64_t frames_done_ = 0;
  // Adding an offset to the index of a sample of the clip gives its index in the piece. It is empty in
  // silence.
  std::optional<std::int64_t> offset_;
  std::optional<std::int64_t> first_offset_;
};

}  // namespace myxo
