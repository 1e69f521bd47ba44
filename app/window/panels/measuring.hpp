#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// In the sidebar: every measure with its recent past, and the choice of plots.
void draw_measures_panel(Workbench& bench);
// Over the world.
void draw_plots_card(Workbench& bench);
void draw_agent_card(Workbench& bench);

// That of the field or the breed which the measure is of, as a packed colour.
unsigned colour_of_measure(const Parameters& parameters, const std::string& name);

}  // namespace myxo
