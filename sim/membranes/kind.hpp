#pragma once

#include "sim/kinds.hpp"

namespace myxo::membranes {

WorldKind world_kind();

}  // namespace myxo::membranes
