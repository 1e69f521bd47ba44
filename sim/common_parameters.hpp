#pragma once

#include "sim/parameters.hpp"

namespace myxo {

// The seed, the pace, the camera and the finish of the picture, which every kind of world has.
void add_common_parameters(Parameters& parameters);

// For Parameter::matters_when.
inline std::pair<std::string, std::string> in_style(const char* style) {
  return {"view.style", style};
}

}  // namespace myxo
