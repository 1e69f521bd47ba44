#pragma once

#include <array>
#include <bitset>
#include <vector>

namespace myxo::life {

// A Boolean function of up to nine inputs. In row n of its table, input i is bit i of n.
struct Task {
  int inputs = 0;
  std::bitset<512> wanted;
  std::bitset<512> matters;
};

// Wires are numbered with the task's inputs first, and then the gates.
struct FoundGate {
  unsigned table = 0;
  std::array<int, 3> inputs{};
};

// Few gates of three inputs, of which the last computes the function. For up to five inputs it finds three or
// fewer whenever that many will do.
std::vector<FoundGate> find_gates(const Task& task);

// Bit 4a + 2b + c of `table`, for every bit of the inputs.
template <class Bits>
Bits gate_output(unsigned table, const Bits& a, const Bits& b, const Bits& c) {
  Bits output{};
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1) != 0)
      output |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return output;
}

}  // namespace myxo::life
