#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// Puts on the clipboard what a bug report needs: the versions, the device, the scene and any errors on show.
void copy_diagnostics(Workbench& bench);

}  // namespace myxo
