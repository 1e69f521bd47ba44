#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/vec2.hpp>

// A ball that shows a rotation and is turned by dragging. Its axes are the world's: x runs to the right,
// y downwards and z into the screen.
namespace myxo::trackball {

// The turn that carries the point of the ball under `from` to `to`. Both are in radii from its middle, and
// a drag round the outside spins it about z.
glm::dquat turn_between(glm::dvec2 from, glm::dvec2 to);

// These two work on the last ImGui item, which the ball fills.
glm::dquat turn_of_drag();
void draw(const glm::dquat& rotation);

}  // namespace myxo::trackball
