#pragma once

#include <span>

#include "sim/files/raster.hpp"

// Which cells of a world a picture covers, once it is placed and scaled. The pixels are worked on as whole
// numbers, so that every machine gets the same cells.
namespace myxo {

// Which of a picture's pixels count. The figure is what differs from the picture's border: the opaque part if
// the border is transparent, the dark part if it is light, and otherwise the light part. The background is
// all the rest of the world.
enum class PictureUse : std::uint8_t { figure, background, light, dark };

struct CellBox {
  int left = 0;
  int top = 0;
  Size size;

  bool empty() const { return size.width <= 0 || size.height <= 0; }
};

struct PlacedPicture {
  Picture picture;
  double x = 0.5;  // The picture's middle, as shares of the world's width and height.
  double y = 0.5;
  double scale = 1;  // At 1, the picture just fits the world. It always keeps its proportions.
  PictureUse use = PictureUse::figure;

  // It may reach beyond the world.
  CellBox box_in(Size world) const;
  bool operator==(const PlacedPicture&) const = default;
};

struct Coverage {
  static constexpr int full = 255;
  // A cell that is either taken or not is taken from this value up.
  static constexpr int half = 128;

  CellBox box;                       // It lies within the world, and no cell outside it is covered.
  std::vector<std::uint8_t> values;  // In rows from the top.

  // Calls `visit(x, y, value)` for each cell that is covered at all, in reading order.
  void for_each_cell(const auto& visit) const {
    auto value = values.begin();
    for (int y = box.top; y < box.top + box.size.height; ++y) {
      for (int x = box.left; x < box.left + box.size.width; ++x, ++value) {
        if (*value > 0) visit(x, y, int{*value});
      }
    }
  }
};

// What a cell takes from its pixels when a picture is shrunk. With the strongest, thin lines stay unbroken.
enum class Shrinking : std::uint8_t { average, strongest };

// Where the pictures overlap, a cell takes the greatest value.
Coverage coverage_of(std::span<const PlacedPicture> pictures, Size world,
                     Shrinking shrinking = Shrinking::average);

struct Slices {
  unsigned first = 0;
  unsigned count = 1;
};

// In three dimensions, words and pictures fill the middle tenth of the world's depth.
inline Slices slices_of_pictures(Size world) {
  const unsigned count = (world.slices() + 9) / 10;
  return {(world.slices() - count) / 2, count};
}

}  // namespace myxo
