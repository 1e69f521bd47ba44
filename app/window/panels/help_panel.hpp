#pragma once

#include "app/window/panels/diagnostics.hpp"
#include "app/window/panels/layout.hpp"

namespace myxo {

// The end of the sidebar: the scene's description, and buttons for the shortcuts and the diagnostics.
class HelpPanel {
 public:
  HelpPanel(OpenScene& scene, Diagnostics& diagnostics, Visibility& visible)
      : scene_(scene), diagnostics_(diagnostics), visible_(visible) {}

  void draw();

 private:
  OpenScene& scene_;
  Diagnostics& diagnostics_;
  Visibility& visible_;
};

}  // namespace myxo
