#pragma once

#include "sim/agents/engine/population.hpp"

namespace myxo::agents {

// What a scene loads from files, read and checked, and ready to go into a world.
struct Loads {
  std::vector<std::pair<const PlaneInfo*, std::vector<double>>> planes;
  std::map<int, HostAgents> breeds;
};

Loads read_loads(const Model& model, const Parameters& parameters);

}  // namespace myxo::agents
