#pragma once

#include "app/window/toolkit/theme.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// The colour that the scene gives to a field, a breed or a layer.
std::optional<Colour> colour_of(const Parameters& parameters, const std::string& owner);
// The colour of the field or breed that a measure belongs to, or else the theme's accent.
ImU32 colour_of_measure(const Parameters& parameters, const std::string& name);

}  // namespace myxo
