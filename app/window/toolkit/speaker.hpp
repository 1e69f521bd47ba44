#pragma once

#include <optional>

#include "studio/music/sound.hpp"

namespace myxo {

// Plays sound through SDL. Where there is no sound device it does nothing, and says nothing.
class Speaker {
 public:
  Speaker() = default;
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  // Call this every frame with the second that should be heard. The sound plays on unbroken for as long as it
  // is close to that second.
  void play(const std::shared_ptr<const Sound>& sound, double seconds);
  void stop();

 private:
  std::optional<std::uint32_t> device_;  // Empty until the first sound, and 0 if there is no device.
  std::shared_ptr<const Sound> playing_;
  std::int64_t next_ = 0;  // The first sample that has not been queued.
};

}  // namespace myxo
