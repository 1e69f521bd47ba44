// Compiles a rule to a circuit. Each wire is represented by its truth table over the 512 neighbourhoods. A
// totalistic rule depends only on the count of neighbours, so adders come first and the search for the
// remaining gates has few inputs. For any other rule the search starts from the nine cells themselves.

#include "sim/life/rules/circuit.hpp"

#include <algorithm>

#include "sim/life/rules/gate_search.hpp"

namespace myxo::life {
namespace {

constexpr unsigned odd_count = 0x96;
constexpr unsigned majority = 0xE8;

struct Wire {
  std::string name;
  RuleTable values;
};

Wire cell(unsigned bit) {
  constexpr std::array rows{"above", "middle", "below"};
  constexpr std::array columns{"west", "centre", "east"};
  Wire wire{fmt::format("{}.{}", rows.at(bit / 3), columns.at(bit % 3))};
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) wire.values[cells] = (cells >> bit & 1) != 0;
  return wire;
}

// A binary digit of the sum of a row's three cells. The kernel computes it once and uses it for three rows of
// the result.
Wire row_sum(unsigned row, unsigned digit) {
  const Wire west = cell(3 * row);
  return {west.name.substr(0, west.name.find('.')) + (digit == odd_count ? ".ones" : ".twos"),
          gate_output(digit, west.values, cell((3 * row) + 1).values, cell((3 * row) + 2).values)};
}

// The first gates of a circuit, and the wires that the remaining gates may read.
struct Prefix {
  Circuit circuit;
  std::vector<Wire> wires;

  void add_up(const Wire& a, const Wire& b, const Wire& c) {
    for (const unsigned digit : {odd_count, majority}) {
      wires.push_back(
          {fmt::format("g{}", circuit.gates.size()), gate_output(digit, a.values, b.values, c.values)});
      circuit.gates.push_back({digit, {a.name, b.name, c.name}});
    }
  }
};

// Adders for four, six and eight neighbours, and last an empty prefix that suits any rule.
std::array<Prefix, 4> prefixes() {
  Prefix four{.wires = {cell(4), cell(7)}};
  four.add_up(cell(1), cell(3), cell(5));
  Prefix six{.wires = {cell(4)}};
  six.add_up(cell(0), cell(1), cell(3));
  six.add_up(cell(5), cell(7), cell(8));
  Prefix eight{.wires = {cell(4)}};
  for (const unsigned digit : {odd_count, majority})
    eight.add_up(row_sum(0, digit), row_sum(1, digit), row_sum(2, digit));
  Prefix any;
  for (unsigned bit = 0; bit < 9; ++bit) any.wires.push_back(cell(bit));
  return {four, six, eight, any};
}

// The rule as a function of the prefix's wires. There is none if two neighbourhoods give the wires the same
// values but have different outcomes.
std::optional<PartialFunction> function_of_wires(const Prefix& prefix, const RuleTable& lives) {
  PartialFunction function{.inputs = static_cast<int>(prefix.wires.size())};
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    unsigned row = 0;
    for (int i = 0; i < function.inputs; ++i)
      row |= static_cast<unsigned>(prefix.wires[i].values[cells]) << i;
    if (function.matters[row] && function.wanted[row] != lives[cells]) return std::nullopt;
    function.matters[row] = true;
    function.wanted[row] = lives[cells];
  }
  return function;
}

}  // namespace

Circuit build_circuit(const RuleTable& lives) {
  for (Prefix& prefix : prefixes()) {
    const std::optional<PartialFunction> function = function_of_wires(prefix, lives);
    if (!function) continue;
    for (const FoundGate& found : find_gates(*function)) {
      Circuit::Gate gate{found.table};
      std::ranges::transform(found.inputs, gate.inputs.begin(),
                             [&](int wire) { return prefix.wires[wire].name; });
      prefix.wires.push_back({fmt::format("g{}", prefix.circuit.gates.size())});
      prefix.circuit.gates.push_back(gate);
    }
    return prefix.circuit;
  }
  throw Error::failure("a rule is no function of its nine cells");
}

}  // namespace myxo::life
