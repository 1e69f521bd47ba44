#pragma once

#include "sim/fields/planes.hpp"

namespace myxo::test {

struct Patchwork {
  Size size;
  bool wraps_x = true;
  bool wraps_y = true;
  bool has_walls = false;
};

// The hash of two noisy fields after three steps in which one takes scattered deposits, and four with none.
// Those four may be one leap.
std::uint64_t diffused(Device& device, const Patchwork& world, Diffuser diffuser, bool fuses = false);

}  // namespace myxo::test
