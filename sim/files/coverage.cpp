#include "sim/files/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace myxo {
namespace {

constexpr std::int64_t largest_covered_square = 16384;
// Places within a picture are measured in these parts of a pixel.
constexpr std::int64_t subpixels = 256;

int alpha_of(std::uint32_t pixel) {
  return static_cast<int>(pixel >> 24);
}

// The weights are those of the JPEG standard, in 256ths.
int grey_of(std::uint32_t pixel) {
  return static_cast<int>(
      ((77 * (pixel & 0xFF)) + (150 * ((pixel >> 8) & 0xFF)) + (29 * ((pixel >> 16) & 0xFF))) >> 8);
}

enum class Tone : std::uint8_t { opaque, light, dark };

Tone tone_of(const PlacedPicture& placed) {
  if (placed.use == PictureUse::light) return Tone::light;
  if (placed.use == PictureUse::dark) return Tone::dark;
  const auto [width, height] = placed.picture.size.sides();
  const std::vector<std::uint32_t>& pixels = *placed.picture.pixels;
  std::int64_t alpha = 0;
  std::int64_t grey = 0;
  const auto add = [&](std::size_t x, std::size_t y) {
    const std::uint32_t pixel = pixels[(y * width) + x];
    alpha += alpha_of(pixel);
    grey += alpha_of(pixel) * grey_of(pixel);
  };
  for (int x = 0; x < width; ++x) {
    for (const int y : {0, height - 1}) add(x, y);
  }
  for (int y = 0; y < height; ++y) {
    for (const int x : {0, width - 1}) add(x, y);
  }
  // A logo that is cropped closely touches much of its border, so a tenth that is transparent is enough.
  const std::int64_t if_opaque = std::int64_t{2} * (width + height) * Coverage::full;
  if (10 * alpha < 9 * if_opaque || !placed.picture.words.empty()) return Tone::opaque;
  return grey >= alpha * Coverage::half ? Tone::dark : Tone::light;
}

// How much each pixel counts.
std::vector<std::uint8_t> strengths_of(const PlacedPicture& placed) {
  const Tone tone = tone_of(placed);
  std::vector<std::uint8_t> strengths(placed.picture.pixels->size());
  std::ranges::transform(*placed.picture.pixels, strengths.begin(), [&](std::uint32_t pixel) {
    const int level = tone == Tone::opaque  ? Coverage::full
                      : tone == Tone::light ? grey_of(pixel)
                                            : Coverage::full - grey_of(pixel);
    return alpha_of(pixel) * level / Coverage::full;
  });
  // The ground of a photograph or a JPEG is never quite even. Faint pixels are dropped, or their great number
  // would draw many agents away from the figure.
  if (tone != Tone::opaque && placed.use != PictureUse::light && placed.use != PictureUse::dark) {
    constexpr int faint = 48;
    const int strongest = std::max<int>(std::ranges::max(strengths), faint + 1);
    for (std::uint8_t& it : strengths) it = std::max(it - faint, 0) * Coverage::full / (strongest - faint);
  }
  return strengths;
}

// The stretch of a picture's row or column that one cell covers, in subpixels. It is at least a pixel long,
// so that an enlarged picture is blended.
struct Stretch {
  Stretch(std::int64_t cell, std::int64_t cells, std::int64_t pixels) {
    const std::int64_t middle = ((2 * cell) + 1) * pixels * subpixels / (2 * cells);
    const std::int64_t reach = std::max(pixels * subpixels / cells, subpixels) / 2;
    start = std::max<std::int64_t>(middle - reach, 0);
    end = std::min(middle + reach, pixels * subpixels);
  }

  std::int64_t overlap(std::int64_t pixel) const {
    return std::min((pixel + 1) * subpixels, end) - std::max(pixel * subpixels, start);
  }

  std::int64_t start = 0;
  std::int64_t end = 0;
};

int sample(const std::uint8_t* strengths, int width, const Stretch& across, const Stretch& down,
           bool strongest) {
  std::int64_t sum = 0;
  int most = 0;
  for (std::int64_t y = down.start / subpixels; y * subpixels < down.end; ++y) {
    std::int64_t in_row = 0;
    for (std::int64_t x = across.start / subpixels; x * subpixels < across.end; ++x) {
      const int strength = strengths[(y * width) + x];
      if (strength == 0) continue;
      in_row += strength * across.overlap(x);
      most = std::max(most, strength);
    }
    sum += in_row * down.overlap(y);
  }
  return strongest ? most : static_cast<int>(sum / ((across.end - across.start) * (down.end - down.start)));
}

void add_picture(Coverage& coverage, const PlacedPicture& placed, Size world, Shrinking shrinking) {
  const std::vector<std::uint8_t> strengths = strengths_of(placed);
  const Size pixels = placed.picture.size;
  const CellBox box = placed.box_in(world);
  const bool is_background = placed.use == PictureUse::background;
  const bool strongest = shrinking == Shrinking::strongest && !is_background && box.size.width < pixels.width;
  const CellBox& all = coverage.box;
  auto value = coverage.values.begin();
  for (int y = all.top - box.top; y < all.top + all.size.height - box.top; ++y) {
    for (int x = all.left - box.left; x < all.left + all.size.width - box.left; ++x, ++value) {
      const bool is_inside = x >= 0 && y >= 0 && x < box.size.width && y < box.size.height;
      const int strength = is_inside
                               ? sample(strengths.data(), pixels.width, {x, box.size.width, pixels.width},
                                        {y, box.size.height, pixels.height}, strongest)
                               : 0;
      *value = std::max<int>(*value, is_background ? Coverage::full - strength : strength);
    }
  }
}

CellBox covered_box(std::span<const PlacedPicture> pictures, Size world) {
  int left = world.width;
  int top = world.height;
  int right = 0;
  int bottom = 0;
  for (const PlacedPicture& placed : pictures) {
    const CellBox box = placed.use == PictureUse::background ? CellBox{0, 0, world} : placed.box_in(world);
    left = std::min(left, std::max(box.left, 0));
    top = std::min(top, std::max(box.top, 0));
    right = std::max(right, std::min(box.left + box.size.width, world.width));
    bottom = std::max(bottom, std::min(box.top + box.size.height, world.height));
  }
  return {left, top, {std::max(right - left, 0), std::max(bottom - top, 0)}};
}

}  // namespace

CellBox PlacedPicture::box_in(Size world) const {
  const double cells_a_pixel = scale * std::min(static_cast<double>(world.width) / picture.size.width,
                                                static_cast<double>(world.height) / picture.size.height);
  // The upper limit only keeps the numbers in range. So large a picture is refused anyway.
  const auto side = [&](int pixels) {
    return static_cast<int>(std::lround(std::clamp(pixels * cells_a_pixel, 1.0, 1e9)));
  };
  const Size size{side(picture.size.width), side(picture.size.height)};
  // The middle is rounded to half a cell, so that a picture as wide as the world covers it exactly.
  const auto start = [](double share, int cells, int length) {
    return static_cast<int>((std::llround(2 * share * cells) - length + 1) >> 1);
  };
  return {start(x, world.width, size.width), start(y, world.height, size.height), size};
}

Coverage coverage_of(std::span<const PlacedPicture> pictures, Size world, Shrinking shrinking) {
  Coverage coverage{covered_box(pictures, world)};
  const std::int64_t cells = std::int64_t{coverage.box.size.width} * coverage.box.size.height;
  if (cells > largest_covered_square * largest_covered_square) {
    throw Error::input(
        {},
        fmt::format("the words or pictures span {0} cells, and the limit is the area of {1}x{1}",
                    coverage.box.size.text(), largest_covered_square),
        "Make them smaller.");
  }
  coverage.values.resize(cells);
  for (const PlacedPicture& placed : pictures) add_picture(coverage, placed, world, shrinking);
  return coverage;
}

}  // namespace myxo
