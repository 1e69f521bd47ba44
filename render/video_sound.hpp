#pragma once

#include <fstream>
#include <span>

#include "base/temporary_folder.hpp"

namespace myxo {

// Collects the sound of a video, and joins the two once the frames are written. They then have exactly the
// same length however the recording ends, and a failure costs only the sound.
class VideoSound {
 public:
  // Takes the bytes of SoundSamples.
  void add(std::span<const std::byte> samples);
  // `extension` is ".mp4" or ".webm". If this throws, the video stays as it was.
  void join_to(const Path& video, std::string_view extension);

 private:
  TemporaryFolder folder_;
  Path samples_ = folder_.path() / "sound";
  std::ofstream stream_{samples_, std::ios::binary};
};

}  // namespace myxo
