#pragma once

#include "sim/parameters.hpp"

namespace myxo {

// The seed, the pace, the camera and the finish of the picture, which every kind of world has.
// In a `boundless` world, the camera may go far beyond the part that it frames at zoom 1.
void add_common_parameters(Parameters& parameters, bool boundless = false);

// For Parameter::matters_when.
inline std::pair<std::string, std::string> in_style(const char* style) {
  return {"view.style", style};
}

}  // namespace myxo
