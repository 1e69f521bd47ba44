#pragma once

#include <span>
#include "sim/agents/language/declarations.hpp"
#include "sim/agents/language/tokens.hpp"

namespace myxo::agents {

// Carries out #define and #if. The tokens of a macro's body get the place where the macro is used.
std::vector<Token> expand_macros(Diagnostics& diagnostics, std::span<const Token> tokens,
                                 const Declarations& declared);
// What has(NAME) comes to: whether the scene has a field, a layer, a parameter or a choice of that name.
bool scene_has(const Declarations& declared, const std::string& name);

// Evaluates the condition of an #if, once its macros are expanded. As in C, a name that is left counts as 0.
bool is_true(Diagnostics& diagnostics, std::span<const Token> condition, const Location& where);
// Higher for a sign that binds its two operands more tightly, and 0 for any other text.
int binding_of(std::string_view sign);

}  // namespace myxo::agents
