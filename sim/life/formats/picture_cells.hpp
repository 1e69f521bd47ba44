#pragma once

#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

// The live cells that words and pictures make in a world that fills `home`, if the world starts from any.
std::optional<Pattern> pattern_from_pictures(const Parameters& parameters, const Box& home);

}  // namespace myxo::life
