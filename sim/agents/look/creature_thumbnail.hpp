#pragma once

#include "sim/agents/formats/creature.hpp"

namespace myxo::agents {

// A small picture of 16 by 9, in the colours that the `parameters` give to the creatures' field.
Picture creature_thumbnail(const Creature& creature, const Parameters& parameters);

}  // namespace myxo::agents
