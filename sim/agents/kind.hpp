#pragma once

#include "sim/kinds.hpp"

namespace myxo::agents {

WorldKind world_kind();

}  // namespace myxo::agents
