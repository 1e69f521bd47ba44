#pragma once

#include "render/gl/rectangle.hpp"
#include "sim/scene/scene.hpp"

namespace myxo {

// Says in the middle of `area` that the scene is being opened.
void draw_opening_notice(const Scene& scene, const Rectangle& area);

}  // namespace myxo
