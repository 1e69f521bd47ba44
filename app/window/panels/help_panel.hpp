#pragma once

#include "app/window/panels/diagnostics.hpp"
#include "app/window/panels/layout.hpp"

namespace myxo {

// The end of the sidebar: buttons for the shortcuts and the diagnostics.
class HelpPanel {
 public:
  HelpPanel(Diagnostics& diagnostics, Visibility& visible) : diagnostics_(diagnostics), visible_(visible) {}

  void draw();

 private:
  Diagnostics& diagnostics_;
  Visibility& visible_;
};

}  // namespace myxo
