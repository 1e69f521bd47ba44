#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// The settings of the camera and the picture that only a world in three dimensions has.
void add_3d_view_parameters(Parameters& parameters);
void remove_3d_view_parameters(Parameters& parameters);

// The plane that cuts a world open. It lies across one axis, through the middle of a slice of cells.
struct CuttingPlane {
  // The plain style always has one, as it shows nothing else.
  static std::optional<CuttingPlane> from(const Parameters& parameters, Size world);

  int axis = 0;
  double place = 0;  // In cells.
};

}  // namespace myxo
