#pragma once

#include <glm/vec3.hpp>
#include <string_view>

namespace myxo {

// The linear colour at `share`, from 0 to 1, of a choice of view.colour_map.
glm::vec3 colour_map_at(std::string_view name, float share);

}  // namespace myxo
