#pragma once

#include "app/window/session/run_editor.hpp"

namespace myxo {

// The model's own buttons, if it has any.
class ButtonsPanel {
 public:
  ButtonsPanel(OpenScene& scene, RunEditor& editor) : scene_(scene), editor_(editor) {}

  void draw();

 private:
  OpenScene& scene_;
  RunEditor& editor_;
};

}  // namespace myxo
