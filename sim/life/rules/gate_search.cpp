#include "sim/life/rules/gate_search.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>
#include <span>

namespace myxo::life {
namespace {

// A network of gates that is extended until it computes a target function. Each wire is represented by its
// truth table, which has `rows` rows.
template <std::size_t rows>
class Network {
 public:
  using Bits = std::bitset<rows>;

  explicit Network(const PartialFunction& function) : wires_(function.inputs) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (int input = 0; input < function.inputs; ++input) wires_[input][row] = (row >> input & 1) != 0;
      wanted_[row] = function.wanted[row];
      matters_[row] = function.matters[row];
    }
  }

  const std::vector<FoundGate>& gates() const { return gates_; }

  // Each of these searches exhaustively for that many gates which finish the network, and returns whether it
  // found them.
  bool complete_in_one() {
    return any_three_wires([&](const Inputs& inputs) { return add_if_it_fits(inputs, wanted_, matters_); });
  }

  bool complete_in_two() {
    for (int b = 1; b < std::ssize(wires_); ++b) {
      for (int a = 0; a < b; ++a) {
        if (complete_beside(a, b)) return true;
      }
    }
    return false;
  }

  bool complete_in_three() {
    return any_three_wires([&](const Inputs& inputs) {
      // The next gate can invert its input at no cost, so half of the tables are enough.
      for (unsigned table = 2; table < 256; table += 2) {
        add({table, inputs});
        if (complete_in_two()) return true;
        wires_.pop_back();
        gates_.pop_back();
      }
      return false;
    });
  }

  // Shannon expansion, which always succeeds: it splits the table on one input after another, and joins each
  // two halves with a gate.
  void complete_by_splitting(std::span<const int> order) { split(order, matters_); }

 private:
  using Inputs = std::array<int, 3>;

  int last_wire() const { return std::ssize(wires_) - 1; }

  bool any_three_wires(const auto& works) {
    for (int c = last_wire(); c >= 2; --c) {
      for (int b = 1; b < c; ++b) {
        for (int a = 0; a < b; ++a) {
          if (works(Inputs{a, b, c})) return true;
        }
      }
    }
    return false;
  }

  // The rows in which the wire equals the lowest bit of `value`.
  Bits where(int wire, unsigned value) const { return (value & 1) != 0 ? wires_[wire] : ~wires_[wire]; }
  static bool varies(const Bits& values, const Bits& part) {
    return (values & part).any() && (~values & part).any();
  }

  void add(const FoundGate& gate) {
    const auto [a, b, c] = gate.inputs;
    wires_.push_back(gate_output(gate.table, wires_[a], wires_[b], wires_[c]));
    gates_.push_back(gate);
  }

  // Adds the gate on these inputs that gives `values` in all of `part`, if there is one.
  bool add_if_it_fits(const Inputs& inputs, const Bits& values, const Bits& part) {
    unsigned table = 0;
    for (unsigned row = 0; row < 8; ++row) {
      const Bits cases =
          part & where(inputs[0], row >> 2) & where(inputs[1], row >> 1) & where(inputs[2], row);
      if (varies(values, cases)) return false;
      table |= static_cast<unsigned>((values & cases).any()) << row;
    }
    add({table, inputs});
    return true;
  }

  // Looks for two gates, of which the last reads a, b and the first. Wherever the values of a and b do not
  // decide the function, the first gate must equal the function or its complement.
  bool complete_beside(int a, int b) {
    std::array<Bits, 4> open{};
    for (unsigned row = 0; row < 4; ++row) {
      const Bits cases = matters_ & where(a, row >> 1) & where(b, row);
      if (varies(wanted_, cases)) open.at(row) = cases;
    }
    for (unsigned opposite = 0; opposite < 8; ++opposite) {
      Bits values = wanted_;
      for (unsigned row = 0; row < 3; ++row) values ^= (opposite >> row & 1) != 0 ? open.at(row) : Bits{};
      const Bits part = open[0] | open[1] | open[2] | open[3];
      if (any_three_wires([&](const Inputs& inputs) { return add_if_it_fits(inputs, values, part); }))
        return add_if_it_fits({a, b, last_wire()}, wanted_, matters_);
    }
    return false;
  }

  // Finds a wire that decides the function in the rows of `part`: there the function equals the wire, or its
  // complement, or a constant.
  std::optional<int> wire_for(const Bits& part) const {
    if (!varies(wanted_, part)) return 0;
    for (int wire = 0; wire < std::ssize(wires_); ++wire) {
      const Bits differs = (wires_[wire] ^ wanted_) & part;
      if (differs.none() || differs == part) return wire;
    }
    return std::nullopt;
  }

  int split(std::span<const int> order, const Bits& part) {
    const auto last_three = order.last(3);
    if (add_if_it_fits({last_three[0], last_three[1], last_three[2]}, wanted_, part)) return last_wire();
    Inputs inputs{order.front()};
    for (const unsigned value : {0, 1}) {
      const Bits half = part & where(order.front(), value);
      const std::optional<int> known = wire_for(half);
      inputs.at(1 + value) = known ? *known : split(order.subspan(1), half);
    }
    // If one half's gate suits the other half too, no joining gate is needed, except at the output.
    if (const std::optional<int> serves = wire_for(part); serves && part != matters_) return *serves;
    add_if_it_fits(inputs, wanted_, part);
    return last_wire();
  }

  std::vector<Bits> wires_;
  std::vector<FoundGate> gates_;
  Bits wanted_;
  Bits matters_;
};

}  // namespace

std::vector<FoundGate> find_gates(const PartialFunction& function) {
  if (function.inputs <= 5) {
    Network<32> network(function);
    if (network.complete_in_one() || network.complete_in_two() || network.complete_in_three())
      return network.gates();
  }
  // The order of the inputs matters greatly, and trying a few hundred takes a moment.
  constexpr int tries = 400;
  std::vector<int> order(function.inputs);
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random;
  std::vector<FoundGate> best;
  const Network<512> start(function);
  for (int tried = 0; tried < tries; ++tried) {
    Network<512> network = start;
    network.complete_by_splitting(order);
    if (best.empty() || network.gates().size() < best.size()) best = network.gates();
    std::ranges::shuffle(order, random);
  }
  return best;
}

}  // namespace myxo::life
