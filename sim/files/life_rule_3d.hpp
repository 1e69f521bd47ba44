#pragma once

#include <cstdint>

#include "base/error.hpp"

namespace myxo {

// A rule of Life in three dimensions, as Golly writes it: "3D5..7/6". The counts of live neighbours with
// which a cell survives come first, then those with which one is born, and then a letter for the
// neighbourhood.
struct LifeRule3d {
  // Throws an Error at `place` if the text is no such rule.
  static LifeRule3d parse(std::string_view text, const Place& place = {});

  std::string text() const;
  // Has the bit (x + 1) + 3 (y + 1) + 9 (z + 1) for each offset of a neighbour.
  std::uint32_t neighbours() const;

  std::uint32_t survival = 0;  // A bit for each count.
  std::uint32_t birth = 0;
  std::string letter;  // F for faces, C for corners, E for edges, H for hexahedral, or none for all 26.
};

}  // namespace myxo
