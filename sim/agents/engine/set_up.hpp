#pragma once

#include "sim/agents/engine/world.hpp"
#include "sim/files/coverage.hpp"

namespace myxo::agents {

// What a scene loads from files, read and checked, and ready to go into a world.
struct Loads {
  std::vector<std::pair<const PlaneInfo*, std::vector<double>>> planes;
  std::map<int, HostAgents> breeds;
  std::map<int, Coverage> pictures;  // By breed, the words and pictures on which its agents start.
};

// Fills a new world, as a reset does.
void set_up(World& world, const Loads& loads);
// Places new agents at random, or under the stroke or on the picture if there is one, and runs their set-up
// rule.
void add_agents(World& world, int breed, std::uint32_t count, const Capsule* stroke = nullptr,
                const Coverage* picture = nullptr);
// Takes the place of `set_up`, to go on from a run of the same size whose model may differ. Planes, globals,
// breeds and variables are matched by name and type. Whatever has no match starts as it would at a reset.
void carry_over(World& world, const World& old);

}  // namespace myxo::agents
