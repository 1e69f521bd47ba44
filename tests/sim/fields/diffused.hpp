#pragma once

#include "sim/fields/diffusion.hpp"

namespace myxo::test {

struct NoisyWorld {
  Size size;
  bool wraps_x = true;
  bool wraps_y = true;
  bool has_walls = false;
};

// The hash of two noisy fields after three steps in which one takes scattered deposits, and four with none.
// With `fuses`, those four are taken in one pass.
std::uint64_t diffused(Device& device, const NoisyWorld& world, Diffuser diffuser, bool fuses = false);

}  // namespace myxo::test
