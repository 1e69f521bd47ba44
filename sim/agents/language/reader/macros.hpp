// Myxo carries out #define and #if itself, so that what it checks is exactly what the compiler gets.
#pragma once

#include <span>

#include "base/error.hpp"
#include "sim/agents/language/reader/scene_names.hpp"
#include "sim/agents/language/reader/tokens.hpp"

namespace myxo::agents {

// What a macro puts in has the line where it is used.
std::vector<Token> expand_macros(const std::string& file, std::span<const Token> tokens,
                                 const SceneNames& declared);

// Of an #if, once its macros are expanded. As in C, a name that is left counts as 0.
bool is_true(std::span<const Token> condition, const Place& place);

}  // namespace myxo::agents
