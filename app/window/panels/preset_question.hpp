#pragma once

#include <string>

#include "app/window/panels/layout.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

// Asks for a name, and saves the present settings and picture as a preset.
class PresetQuestion {
 public:
  PresetQuestion(OpenScene& scene, Viewport& viewport, Visibility& visible)
      : scene_(scene), viewport_(viewport), visible_(visible) {}

  void draw();

 private:
  void save();

  OpenScene& scene_;
  Viewport& viewport_;
  Visibility& visible_;
  std::string name_;
  int frames_shown_ = 0;
};

}  // namespace myxo
