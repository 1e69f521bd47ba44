#pragma once

#include <array>
#include <bitset>
#include <vector>

namespace myxo::life {

// A Boolean function of up to nine inputs. In row n of its table, input i is bit i of n. The rows that
// `matters` leaves out are don't-cares.
struct PartialFunction {
  int inputs = 0;
  std::bitset<512> wanted;
  std::bitset<512> matters;
};

// Wires are numbered with the function's inputs first, and then the gates.
struct FoundGate {
  unsigned table = 0;
  std::array<int, 3> inputs{};
};

// Returns a short list of three-input gates, of which the last computes the function. For up to five inputs
// it finds three or fewer gates whenever that many are enough.
std::vector<FoundGate> find_gates(const PartialFunction& function);

// Applies a gate to each bit of the inputs. The output is bit 4a + 2b + c of `table`.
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
