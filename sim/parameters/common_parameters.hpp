#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// How far the camera may move from its view at zoom 1. `near` zooms in as far as a cell, `deep` zooms in much
// further, and `boundless` also pans and zooms out without limit.
enum class CameraRange : std::uint8_t { near, deep, boundless };

// Adds the parameters that every kind of world has: the seed, the speed, the camera and the post-processing.
void add_common_parameters(Parameters& parameters, CameraRange range = CameraRange::near);

// For Parameter::matters_when.
inline std::pair<std::string, std::string> in_style(const char* style) {
  return {"view.style", style};
}

}  // namespace myxo
