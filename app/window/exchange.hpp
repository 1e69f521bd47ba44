#pragma once

#include "app/window/workbench.hpp"

// How scenes and patterns come into the window and leave it, for both the buttons and the shortcuts.
namespace myxo {

void ask_for_file(Workbench& bench);
void ask_for_picture(Workbench& bench, const std::string& parameter);
void open_clipboard(Workbench& bench);

// Does nothing in a world that cannot be written as text.
void copy_world(Workbench& bench);
// Makes a stamp of the clipboard or, if the world takes none, opens it.
void paste(Workbench& bench);

}  // namespace myxo
