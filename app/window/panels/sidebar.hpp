#pragma once

#include "app/window/panels/brush_panel.hpp"
#include "app/window/panels/buttons_panel.hpp"
#include "app/window/panels/capture_panel.hpp"
#include "app/window/panels/catalogue_panel.hpp"
#include "app/window/panels/explore_panel.hpp"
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
    CataloguePanel& catalogue;
    ParameterPanels& parameters;
    ExplorePanel& explore;
    ButtonsPanel& buttons;
    BrushPanel& brushes;
    PicturePanel& pictures;
    MeasuresPanel& measures;
    HelpPanel& help;
    CapturePanel& capture;
  };

  Sidebar(OpenScene& scene, Visibility& visible, Sections sections)
      : scene_(scene), visible_(visible), sections_(sections) {}

  void draw();

 private:
  void draw_search();
  void draw_scrolling_sections();

  OpenScene& scene_;
  Visibility& visible_;
  Sections sections_;
  std::optional<std::string> query_;  // Empty while the search is closed.
  std::uint64_t open_count_ = 0;
};

}  // namespace myxo
