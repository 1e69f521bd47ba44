#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// How far the camera may go from what it frames at zoom 1: to a cell, much closer, or anywhere at all.
enum class CameraRange : std::uint8_t { near, deep, boundless };

// The seed, the pace, the camera and the finish of the picture, which every kind of world has.
void add_common_parameters(Parameters& parameters, CameraRange range = CameraRange::near);

// For Parameter::matters_when.
inline std::pair<std::string, std::string> in_style(const char* style) {
  return {"view.style", style};
}

}  // namespace myxo
