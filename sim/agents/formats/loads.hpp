#pragma once

#include "sim/agents/engine/world.hpp"

namespace myxo::agents {

// What a scene loads from files, read and checked, and ready to go into a world.
struct Loads {
  std::vector<std::pair<PlaneId, std::vector<double>>> planes;
  std::map<int, HostAgents> breeds;
};

Loads read_loads(const Model& model, const Parameters& parameters);

void check_export(const Model& model, const std::string& name, const Path& file);
void export_part(const Model& model, World& world, const std::string& name, const Path& file);

}  // namespace myxo::agents
