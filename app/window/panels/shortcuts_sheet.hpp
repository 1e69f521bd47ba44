#pragma once

#include <span>
#include <string_view>

#include "app/window/panels/layout.hpp"

namespace myxo {

struct ShortcutLabel {
  std::string_view group;
  std::string_view action;
  std::string_view keys;
};

// Draws the list of shortcuts in the middle of the window, if it is visible.
void draw_shortcuts_sheet(std::span<const ShortcutLabel> shortcuts, Visibility& visible);

}  // namespace myxo
