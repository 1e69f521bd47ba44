#pragma once

#include "sim/agents/model/model.hpp"
#include "sim/agents/engine/population.hpp"

namespace myxo::agents {

// A breed as CSV, a row for each agent: id, x, y, heading, then its state. Only x and y are needed to read.
HostAgents read_agent_table(const Path& file, const Breed& breed, Size world);
// In order of id, and exactly: reading it back gives the same bits.
void write_agent_table(const Path& file, const Breed& breed, const HostAgents& agents);

}  // namespace myxo::agents
