#pragma once

#include "sim/agents/engine/population.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// A breed as CSV has a row for each agent: id, x, y, heading, then its state. A file needs only x and y.
HostAgents read_agent_table(const Path& file, const BreedDeclaration& breed, Size world);
// Writes the agents in order of id, with enough digits that reading the file gives the same bits.
void write_agent_table(const Path& file, const BreedDeclaration& breed, const HostAgents& agents,
                       bool is_3d = false);

}  // namespace myxo::agents
