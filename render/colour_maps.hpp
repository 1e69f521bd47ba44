#pragma once

#include <glm/vec3.hpp>
#include <string_view>

namespace myxo {

// Returns the linear colour at `share`, from 0 to 1, along a colour map. `name` is a choice of
// view.colour_map.
glm::vec3 colour_map_at(std::string_view name, float share);

}  // namespace myxo
