#pragma once

#include "sim/fields/planes.hpp"

namespace myxo::agents {

// The length of the shortest walk from each patch to any of some goals, by steps between neighbours that no
// wall parts. A diagonal step is the square root of 2 long.
//
// The host works it out, by Dijkstra's algorithm. A device would need a launch for each step of the longest
// walk.
class WalkingDistances {
 public:
  // `goals` has a word for each patch, which is LEFT_OUT unless the patch is a goal. `distances` gets a float
  // for each, which is -1 if there is no way. Nothing is done if the goals and the walls are as they were.
  void update(Device& device, const Planes& planes, const Buffer& goals, Buffer& distances);

 private:
  std::vector<std::uint32_t> goals_;
  std::vector<std::uint8_t> closed_;
};

}  // namespace myxo::agents
