#pragma once

#include <array>

#include "sim/life/rules/rule.hpp"

namespace myxo::life {

// A rule as gates of three inputs, each of which is one instruction on a GPU and serves 32 cells at once.
struct Circuit {
  struct Gate {
    unsigned table = 0;  // Bit 4a + 2b + c is the output for the inputs a, b and c.
    std::array<std::string, 3> inputs;
  };

  // Gate n is named "gn". It reads earlier gates and the members of the Rows `above`, `middle` and `below`.
  // The last one is the output.
  std::vector<Gate> gates;
};

Circuit build_circuit(const RuleTable& lives);

}  // namespace myxo::life
