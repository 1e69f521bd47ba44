#pragma once

#include "app/window/view/background_render.hpp"
#include "app/window/view/capture.hpp"

namespace myxo {

// The buttons at the foot of the sidebar, which record, render and take screenshots.
class CapturePanel {
 public:
  CapturePanel(Capture& capture, BackgroundRender& render) : capture_(capture), render_(render) {}

  void draw();

 private:
  void draw_settings_menu();

  Capture& capture_;
  BackgroundRender& render_;
};

}  // namespace myxo
