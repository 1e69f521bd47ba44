// Every wire is known by its truth table over the 512 neighbourhoods. A rule that only counts is a function
// of a few wires from adders. An isotropic one is a function of the nine cells themselves.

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

// A Row comes with the sum of its cells, which is worked out once and serves three rows of the result.
Wire row_sum(unsigned row, unsigned digit) {
  const Wire west = cell(3 * row);
  return {west.name.substr(0, west.name.find('.')) + (digit == odd_count ? ".ones" : ".twos"),
          gate_output(digit, west.values, cell((3 * row) + 1).values, cell((3 * row) + 2).values)};
}

// A circuit that is begun, and the wires that its rest may read.
struct Start {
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

// For four, six and eight neighbours, and then for any rule at all.
std::array<Start, 4> starts() {
  Start four{.wires = {cell(4), cell(7)}};
  four.add_up(cell(1), cell(3), cell(5));
  Start six{.wires = {cell(4)}};
  six.add_up(cell(0), cell(1), cell(3));
  six.add_up(cell(5), cell(7), cell(8));
  Start eight{.wires = {cell(4)}};
  for (const unsigned digit : {odd_count, majority})
    eight.add_up(row_sum(0, digit), row_sum(1, digit), row_sum(2, digit));
  Start any;
  for (unsigned bit = 0; bit < 9; ++bit) any.wires.push_back(cell(bit));
  return {four, six, eight, any};
}

// The rule in terms of the start's wires, unless two neighbourhoods that they confuse have different fates.
std::optional<Task> task_from(const Start& start, const RuleTable& lives) {
  Task task{.inputs = static_cast<int>(start.wires.size())};
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    unsigned row = 0;
    for (int i = 0; i < task.inputs; ++i) row |= static_cast<unsigned>(start.wires[i].values[cells]) << i;
    if (task.matters[row] && task.wanted[row] != lives[cells]) return std::nullopt;
    task.matters[row] = true;
    task.wanted[row] = lives[cells];
  }
  return task;
}

}  // namespace

Circuit build_circuit(const RuleTable& lives) {
  for (Start& start : starts()) {
    const std::optional<Task> task = task_from(start, lives);
    if (!task) continue;
    for (const FoundGate& found : find_gates(*task)) {
      Circuit::Gate gate{found.table};
      std::ranges::transform(found.inputs, gate.inputs.begin(),
                             [&](int wire) { return start.wires[wire].name; });
      start.wires.push_back({fmt::format("g{}", start.circuit.gates.size())});
      start.circuit.gates.push_back(gate);
    }
    return start.circuit;
  }
  throw Error::failure("a rule is no function of its nine cells");
}

}  // namespace myxo::life
