#include "app/window/view/film_settings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/video.hpp"

namespace myxo {

std::optional<Size> FilmSettings::proportions() const {
  constexpr std::array<std::optional<Size>, 4> all{std::nullopt, Size{16, 9}, Size{1, 1}, Size{9, 16}};
  return all.at(static_cast<std::size_t>(shape));
}

Size FilmSettings::resolution(Size shown) const {
  if (short_side == 0) return shown;
  constexpr double longest_side = 8192;
  const auto [width, height] = proportions().value_or(shown).sides();
  const double scale = std::min(static_cast<double>(short_side) / std::min(width, height),
                                longest_side / std::max(width, height));
  const auto even = [&](int side) {
    return 2 * std::max(1, static_cast<int>(std::lround(side * scale / 2)));
  };
  return {even(width), even(height)};
}

int FilmSettings::rate() const {
  return format == Format::gif ? std::min(frames_per_second, fastest_gif) : frames_per_second;
}

std::int64_t FilmSettings::frames_in(double length) const {
  return std::max<std::int64_t>(std::llround(length * rate()), 1);
}

std::string_view FilmSettings::extension() const {
  constexpr std::array<std::string_view, 4> all{".mp4", ".webm", ".gif", ""};
  return all.at(static_cast<std::size_t>(format));
}

}  // namespace myxo
