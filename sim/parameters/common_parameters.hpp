#pragma once

#include <algorithm>
#include <array>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// How far the camera may move from its view at zoom 1. `near` zooms in as far as a cell, `deep` zooms in much
// further, and `boundless` also pans and zooms out without limit. `in_3d` is `near`, and can fly out of the
// world.
enum class CameraRange : std::uint8_t { near, deep, boundless, in_3d };

// Adds the parameters that every kind of world has: the seed, the speed, the camera and the post-processing.
void add_common_parameters(Parameters& parameters, CameraRange range = CameraRange::near);

// A flat world has only the first three.
inline constexpr std::array camera_parameters{"view.zoom", "view.x",    "view.y",
                                              "view.z",    "view.turn", "view.tilt"};

inline bool is_camera_parameter(std::string_view name) {
  return std::ranges::count(camera_parameters, name) > 0;
}

// For Parameter::matters_when.
inline std::pair<std::string, std::string> in_style(const char* style) {
  return {"view.style", style};
}

}  // namespace myxo
