#pragma once

#include <span>

#include "sim/language.hpp"

namespace myxo::membranes::plingua {

std::span<const Language> languages_for_editor();

}  // namespace myxo::membranes::plingua
