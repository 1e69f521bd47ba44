#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// `myxo list SCENE`. The compatibility tests call it directly.
void list_parameters(Device& device, const Scene& scene, bool json);

}  // namespace myxo
