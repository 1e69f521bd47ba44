#include "app/window/output.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "render/video.hpp"

namespace myxo {

std::optional<Size> Output::proportions() const {
  constexpr std::array<std::optional<Size>, 4> all{std::nullopt, Size{16, 9}, Size{1, 1}, Size{9, 16}};
  return all.at(static_cast<std::size_t>(shape));
}

Size Output::resolution(Size shown) const {
  if (short_side == 0) return shown;
  constexpr double longest_side = 8192;
  const auto [width, height] = proportions().value_or(shown);
  const double scale = std::min(static_cast<double>(short_side) / std::min(width, height),
                                longest_side / std::max(width, height));
  const auto even = [&](int side) {
    return 2 * std::max(1, static_cast<int>(std::lround(side * scale / 2)));
  };
  return {even(width), even(height)};
}

int Output::rate() const {
  return format == Format::gif ? std::min(frames_per_second, fastest_gif) : frames_per_second;
}

std::string_view Output::extension() const {
  constexpr std::array<std::string_view, 4> all{".mp4", ".webm", ".gif", ""};
  return all.at(static_cast<std::size_t>(format));
}

Path unused_name(std::string_view extension) {
  const std::time_t time = std::time(nullptr);
  std::tm local{};
  localtime_r(&time, &local);
  std::array<char, 32> stamp{};
  const std::string stem(stamp.data(),
                         std::strftime(stamp.data(), stamp.size(), "myxo-%Y%m%d-%H%M%S", &local));
  const char* home = std::getenv("HOME");
  const Path folder = access(".", W_OK) == 0 || home == nullptr ? "" : home;
  return first_name(folder / stem, extension);
}

std::string where_saved(const Path& file) {
  return fmt::format("{} in {}", file.filename().string(),
                     std::filesystem::absolute(file).parent_path().string());
}

}  // namespace myxo
