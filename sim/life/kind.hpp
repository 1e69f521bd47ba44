#pragma once

#include "sim/kinds.hpp"

namespace myxo::life {

WorldKind world_kind();

}  // namespace myxo::life
