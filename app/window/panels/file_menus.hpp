#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// Two buttons of this width, each with a menu: one opens files, and the other saves them.
void draw_file_menus(Workbench& bench, float button_width);
// Whether to replace a file, and whether to go on with the run of a window that crashed.
void draw_file_questions(Workbench& bench);

}  // namespace myxo
