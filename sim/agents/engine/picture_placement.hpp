#pragma once

#include "sim/agents/engine/world.hpp"
#include "sim/files/coverage.hpp"

namespace myxo::agents {

// Moves all of a breed's agents to random open patches that are covered, more of them where the coverage is
// stronger. A place follows from the seed and the agent's id, so a second call puts an agent back where the
// first did. Agents that start apart get a patch each, and those for which there is none are removed.
void move_onto_picture(World& world, int breed, const Coverage& coverage);

}  // namespace myxo::agents
