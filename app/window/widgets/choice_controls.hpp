#pragma once

#include "app/window/widgets/value_field.hpp"

namespace myxo {

// Draws a row of buttons if the parameter's choices fit in one, and otherwise a menu.
ParameterEdit choice_control(const Parameter& parameter, float width);
// Draws a menu of the named examples of a parameter that takes free text.
ParameterEdit example_menu(const Parameter& parameter, float width);

}  // namespace myxo
