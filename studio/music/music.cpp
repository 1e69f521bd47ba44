#include "studio/music/music.hpp"

#include <algorithm>
#include <cmath>

namespace myxo {

bool MusicCurves::resembles(const MusicCurves& other) const {
  constexpr double seconds_of_padding = 0.1;
  constexpr std::size_t largest_mean_difference = 6;
  if (std::abs(seconds() - other.seconds()) > seconds_of_padding) return false;
  return std::ranges::equal(levels, other.levels, [](const auto& ours, const auto& theirs) {
    const std::size_t count = std::min(ours.size(), theirs.size());
    std::size_t difference = 0;
    for (std::size_t i = 0; i < count; ++i) difference += std::abs(ours[i] - theirs[i]);
    return difference <= largest_mean_difference * count;
  });
}

double Music::level(Signal signal, double seconds) const {
  const std::vector<std::uint8_t>& levels = curves->of(signal);
  const double place = (start + seconds) * MusicCurves::points_a_second;
  if (place < 0 || place >= static_cast<double>(levels.size())) return 0;
  const auto index = static_cast<std::size_t>(place);
  const double before = levels[index];
  const double after = levels[std::min(index + 1, levels.size() - 1)];
  return (before + ((after - before) * (place - static_cast<double>(index)))) / 255;
}

bool Music::has_levels_of(const Music& other) const {
  return start == other.start && (curves == other.curves || *curves == *other.curves);
}

}  // namespace myxo
