#pragma once

#include "app/window/view/background_render.hpp"
#include "app/window/view/capture.hpp"
#include "app/window/widgets/value_field.hpp"

namespace myxo {

// The buttons at the foot of the sidebar, which record, render and take screenshots.
class CapturePanel {
 public:
  CapturePanel(OpenScene& scene, const Viewport& viewport, Capture& capture, BackgroundRender& render)
      : scene_(scene), viewport_(viewport), capture_(capture), render_(render) {}

  void draw();

 private:
  void draw_settings_menu();
  void draw_length(FilmSettings& settings);
  std::string summary();

  OpenScene& scene_;
  const Viewport& viewport_;
  Capture& capture_;
  BackgroundRender& render_;
  ValueField field_;
};

}  // namespace myxo
