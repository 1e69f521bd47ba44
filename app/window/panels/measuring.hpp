#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// Every measure with its past, and every histogram. A click on a row shows or hides its plot.
void draw_measure_list(Workbench& bench);
// In the sidebar.
void draw_measures_panel(Workbench& bench);
// Over the world.
void draw_plots_card(Workbench& bench);
void draw_agent_card(Workbench& bench);

// That of the field or the breed which the measure is of, as a packed colour.
unsigned colour_of_measure(const Parameters& parameters, const std::string& name);

}  // namespace myxo
