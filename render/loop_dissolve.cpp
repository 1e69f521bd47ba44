#include "render/loop_dissolve.hpp"

#include <algorithm>
#include <cmath>

#include "studio/script/timeline.hpp"

namespace myxo {
namespace {

constexpr std::int64_t most_kept_bytes = 2'000'000'000;
// The dissolve is complete after this share of its frames, and the rest show only the opening.
constexpr double dissolving_share = 0.8;

// The squares of sRGB levels are close to light, and mixing those keeps the brightness from dipping.
void dissolve(std::span<std::byte> pixels, std::span<const std::uint8_t> into, float share) {
  std::vector<std::byte> mixed(std::size_t{256} * 256);
  for (int from = 0; from < 256; ++from) {
    for (int to = 0; to < 256; ++to) {
      mixed[(from * 256) + to] = static_cast<std::byte>(std::lround(
          std::sqrt(std::lerp(static_cast<float>(from * from), static_cast<float>(to * to), share))));
    }
  }
  for (std::size_t i = 0; i < pixels.size(); ++i)
    pixels[i] = mixed[(static_cast<std::size_t>(pixels[i]) * 256) + into[i]];
}

}  // namespace

LoopDissolve::LoopDissolve(Size size, std::int64_t frames, int frames_per_second)
    : frames_(frames),
      length_(std::min({std::max<std::int64_t>(frames_per_second * 3 / 2, 1), frames / 4,
                        most_kept_bytes / static_cast<std::int64_t>(frame_bytes(size))})) {
  if (!opening_) throw Error::system("cannot make a temporary file for the loop");
}

// The last frame becomes frame 1, so that frame 0 is not shown twice in a row.
void LoopDissolve::apply(std::int64_t frame, std::span<std::byte> pixels) {
  if (frame >= 1 && frame <= length_ && std::fwrite(pixels.data(), pixels.size(), 1, opening_.get()) != 1)
    throw Error::system("cannot keep the loop's first frames in a temporary file");
  const std::int64_t left = frames_ - 1 - frame;
  if (left < 0 || left >= length_) return;

  std::vector<std::uint8_t> opening(pixels.size());
  if (std::fseek(opening_.get(), left * std::ssize(pixels), SEEK_SET) != 0 ||
      std::fread(opening.data(), opening.size(), 1, opening_.get()) != 1)
    throw Error::system("cannot read the loop's first frames from a temporary file");
  const double progress = static_cast<double>(length_ - left) / static_cast<double>(length_);
  dissolve(pixels, opening,
           static_cast<float>(eased(Easing::smooth, std::min(progress / dissolving_share, 1.0))));
}

}  // namespace myxo
