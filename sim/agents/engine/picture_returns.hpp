#pragma once

#include "sim/agents/engine/passes.hpp"
#include "sim/agents/engine/world_state.hpp"

namespace myxo::agents {

// Sends agents back onto the words and pictures that they started from, while the world runs.
class PictureReturns {
 public:
  PictureReturns(EngineKernels& kernels, WorldState& state) : kernels_(kernels), state_(state) {}

  void run(const pass::ReturnToPicture& back);

 private:
  // The patches that a picture covers. See return_to_picture in placement.cl.
  struct Patches {
    PlacedPicture placed;
    Buffer list;
    std::uint32_t count = 0;
  };

  const Patches& patches_of(int number, const PlacedPicture& placed);

  EngineKernels& kernels_;
  WorldState& state_;
  std::map<int, Patches> patches_;  // By the picture's number.
};

}  // namespace myxo::agents
