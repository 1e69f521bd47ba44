#pragma once

#include "app/window/toolkit/theme.hpp"

namespace myxo {

// Which parts of the window the user has chosen to see.
struct Visibility {
  void toggle_presentation() {
    presentation = !presentation;
    panels = !presentation;
  }

  bool panels = true;
  bool presentation = false;
  bool shortcuts = false;
  bool search = false;  // The sidebar's field for finding a parameter.
  bool preset_question = false;
};

inline float sidebar_width() {
  return scaled(340);
}

inline float status_line_height() {
  return scaled(26);
}

}  // namespace myxo
