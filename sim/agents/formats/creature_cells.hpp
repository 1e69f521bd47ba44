#pragma once

#include <glm/vec2.hpp>

#include "base/error.hpp"
#include "sim/files/raster.hpp"

namespace myxo::agents {

// A creature's cells, in rows from the top, and in three dimensions in slices from the front. Each is a level
// from 0 to `full`, as in Lenia's files.
struct CreatureCells {
  static constexpr int full = 255;
  static constexpr int longest_side = 2048;
  static constexpr int longest_side_of_volume = 256;

  // Reads Lenia's run-length code. An Error says what is wrong with "its cells", and has no place.
  static CreatureCells decode(std::string_view text, int longest = longest_side);
  // Checks the text as `decode` does, and allocates nothing.
  static Size size_in(std::string_view text, int longest = longest_side);
  std::string encode() const;

  // Returns 0 outside the cells.
  int at(int x, int y, int z = 0) const {
    const bool is_inside =
        x >= 0 && y >= 0 && z >= 0 && x < size.width && y < size.height && z < size.slices();
    return is_inside ? levels[(((static_cast<std::size_t>(z) * size.height) + y) * size.width) + x] : 0;
  }

  Size size;
  std::vector<std::uint8_t> levels;
};

// Drops the empty rows and columns round the cells. Along an axis that wraps, it drops the widest gap, so
// that a creature which lies across the edge comes out whole.
CreatureCells trimmed(const CreatureCells& cells, bool wraps_x = false, bool wraps_y = false,
                      bool wraps_z = false);

// Looks through the slices. The thickest place gets the level `full`.
CreatureCells flattened(const CreatureCells& cells);

// The cells are mirrored from left to right first, and then turned clockwise.
struct Orientation {
  bool is_mirrored = false;
  int degrees = 0;
  double scale = 1;

  bool operator==(const Orientation&) const = default;
};

// Gives the same cells on every host. Quarter turns and whole scales move the levels without blending them.
CreatureCells oriented(const CreatureCells& cells, const Orientation& orientation);

}  // namespace myxo::agents
