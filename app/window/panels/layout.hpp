#pragma once

#include "app/window/toolkit/theme.hpp"

namespace myxo {

// Which parts of the window the user has chosen to see.
struct Visibility {
  bool panels = true;
  bool shortcuts = false;
};

inline float sidebar_width() {
  return scaled(340);
}

inline float status_line_height() {
  return scaled(26);
}

}  // namespace myxo
