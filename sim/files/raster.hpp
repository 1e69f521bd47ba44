#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace myxo {

struct Size {
  int width = 0;
  int height = 0;
  int depth = 0;  // Only a world in three dimensions has one.

  // Parses "1280x800" or "64x64x32".
  static std::optional<Size> parse(std::string_view text);
  std::string text() const;
  // Returns "(x, y)" or "(x, y, z)" for the cell with this number.
  std::string place_of(std::uint64_t number) const;

  // Has the same proportions, and about this share of the cells.
  Size scaled_to(double share) const;
  // The lengths of an array of the cells, with the width last.
  std::vector<std::size_t> shape() const;

  std::pair<int, int> sides() const { return {width, height}; }
  constexpr bool is_3d() const { return depth != 0; }
  // Cells are stored and numbered row by row, and in three dimensions slice by slice from the front.
  constexpr int slices() const { return is_3d() ? depth : 1; }
  constexpr int rows() const { return height * slices(); }
  std::uint64_t cells() const { return std::uint64_t{1} * width * height * slices(); }

  bool operator==(const Size&) const = default;
};

// A picture file and its pixels. They are read when the file is named, so a later change to it has no effect.
struct Picture {
  std::string path;  // Empty for no picture, which has no pixels. For words, it is "text:" and the words.
  Size size;
  // The pixels are in rows from the top. From the lowest byte up, each holds sRGB red, green, blue and alpha.
  std::shared_ptr<const std::vector<std::uint32_t>> pixels;
  std::string words;  // What the pixels spell, if Myxo drew them from words.

  bool operator==(const Picture& other) const { return path == other.path; }
};

// A number for each cell, in the order of their numbers.
struct Raster {
  Size size;
  std::vector<double> values;
};

}  // namespace myxo
