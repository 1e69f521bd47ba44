// A plain implementation of Life, one cell at a time, to check the engine against.
#pragma once

#include <map>

#include "sim/life/engine/universe.hpp"

namespace myxo::test {

// The state of each cell that is not dead, by its x and y.
using CellStates = std::map<std::pair<std::int64_t, std::int64_t>, int>;

CellStates states_of(const life::Pattern& pattern);
CellStates states_of(Simulation& simulation);

// Along an axis that is not open, the world is `box`. A rule with B0 is run on its true background, and the
// cells are given and returned as Golly shows them.
CellStates run_reference(const life::Rule& rule, life::Edges edges, life::Box box, const CellStates& cells,
                         std::uint64_t generation, int steps);

}  // namespace myxo::test
