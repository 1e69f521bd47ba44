#pragma once

#include "app/window/panels/brush_panel.hpp"
#include "app/window/panels/buttons_panel.hpp"
#include "app/window/panels/capture_panel.hpp"
#include "app/window/panels/help_panel.hpp"
#include "app/window/panels/measures_panel.hpp"
#include "app/window/panels/parameter_panels.hpp"
#include "app/window/panels/picture_panel.hpp"
#include "app/window/panels/run_panel.hpp"
#include "app/window/panels/scene_panel.hpp"
#include "app/window/panels/sidebar_header.hpp"

namespace myxo {

// The column of controls. The scene, the run and recording stay in place, and what lies between scrolls.
class Sidebar {
 public:
  struct Sections {
    SidebarHeader& header;
    ScenePanel& scene;
    RunPanel& run;
    ParameterPanels& parameters;
    ButtonsPanel& buttons;
    BrushPanel& brushes;
    PicturePanel& pictures;
    MeasuresPanel& measures;
    HelpPanel& help;
    CapturePanel& capture;
  };

  Sidebar(OpenScene& scene, Sections sections) : scene_(scene), sections_(sections) {}

  void draw();

 private:
  void draw_scrolling_sections();

  OpenScene& scene_;
  Sections sections_;
  std::uint64_t open_count_ = 0;
};

}  // namespace myxo
