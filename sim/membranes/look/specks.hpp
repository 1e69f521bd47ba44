// Objects are shown as coloured specks inside their membranes.
#pragma once

#include "sim/membranes/look/records.h"
#include "sim/membranes/model/system.hpp"
#include "sim/parameters/colour.hpp"

namespace myxo::membranes {

// Objects that differ only in their indices share a hue.
int hue_of(std::string_view object);
Colour colour_of_hue(int hue);
// Gives each hue in the multiset a few specks, whose number grows with the count of objects.
Specks specks_of(const System& system, const Multiset& contents, std::uint32_t preorder);

}  // namespace myxo::membranes
