#pragma once

#include <span>

#include "sim/language.hpp"

namespace myxo::agents {

// The languages of .model and .cl files, with the words of their tables.
std::span<const Language> languages_for_editor();

}  // namespace myxo::agents
