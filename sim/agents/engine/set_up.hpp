#pragma once

#include "sim/agents/engine/world.hpp"

namespace myxo::agents {

// Runs the model's rules that set up the world, its walls and its patches.
void set_up_patches(World& world);
// Places new agents at random, or under the stroke if there is one, and runs their set-up rule.
void add_agents(World& world, int breed, std::uint32_t count, const Capsule* stroke = nullptr);
// Takes the place of `add_agents` for a breed that is loaded from a table.
void load_agents(World& world, int breed, const HostAgents& agents);
// Takes the place of all those, to go on from a run of the same size whose model may differ. Planes, globals,
// breeds and variables are matched by name and type. Whatever has no match starts as it would at a reset.
void carry_over(World& world, const World& old);

}  // namespace myxo::agents
