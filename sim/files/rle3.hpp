#pragma once

#include <glm/vec3.hpp>

#include "base/files.hpp"
#include "sim/files/raster.hpp"

// Golly's format for patterns of Life in three dimensions.
namespace myxo {

struct Rle3Pattern {
  static Rle3Pattern read(const Path& file);
  // Gives 1 for each live cell. The middle of the pattern's grid goes to the middle of the world.
  std::vector<double> placed_in(Size world, const Place& place) const;

  // A run of live cells along x.
  struct Run {
    glm::ivec3 first;
    int length = 0;
  };

  int side = 100;  // Of its grid, which is a cube.
  std::string rule = "3D5..7/6";
  std::vector<Run> runs;
};

// Writes each cell that is not 0 as a live one.
void write_rle3(const Path& file, const Raster& raster, const std::string& rule);

}  // namespace myxo
