#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// Does whatever a key stands for, if anything.
void run_shortcut(Workbench& bench, const Input& key);

}  // namespace myxo
