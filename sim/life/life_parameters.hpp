#pragma once

#include "sim/life/engine/board.hpp"
#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

void declare_parameters(Parameters& parameters);
// Removes the soup's parameters, for a world that starts from a pattern.
void drop_soup(Parameters& parameters);
// Sets the rule and the bounds from the pattern. Without bounds, the edges are open and the size frames the
// pattern.
void adopt_pattern(Parameters& parameters, const Pattern& pattern);

Edges edges_of(const Parameters& parameters);
Soup soup_of(const Parameters& parameters);

}  // namespace myxo::life
