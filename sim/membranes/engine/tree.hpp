#pragma once

#include "compute/device.hpp"
#include "sim/membranes/engine/membrane.h"
#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

// The membrane structure of a configuration, on the device. See membrane.h.
struct Tree {
  Buffer membranes;             // A Membrane for each position.
  Buffer charges;               // A byte for each position.
  std::uint32_t positions = 0;  // Some of them are padding.
  std::uint32_t count = 0;      // The number of membranes, including the skin.
  std::uint32_t skin = 0;       // The skin's position.
  std::uint32_t deepest = 0;
};

inline std::uint8_t bit_of(Charge charge) {
  return 1U << static_cast<unsigned>(charge);
}

}  // namespace myxo::membranes
