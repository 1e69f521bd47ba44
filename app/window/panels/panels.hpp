#pragma once

#include "app/window/gallery.hpp"
#include "app/window/panels/file_menus.hpp"
#include "app/window/parameter_editor.hpp"
#include "app/window/sidebar_plan.hpp"
#include "app/window/workbench.hpp"

// The parts of the sidebar, from top to bottom.
namespace myxo {

class ScenePanel {
 public:
  ScenePanel();
  void draw(Workbench& bench);

 private:
  void draw_menu(Workbench& bench, float height);

  Gallery gallery_;
  FileMenus file_menus_;
  std::vector<SceneSummary> scenes_;
  std::vector<std::string> kinds_;
  std::size_t kind_ = 0;  // The one that the menu lists.
};

void draw_run_panel(Workbench& bench, ParameterEditor& editor);
// The model's own buttons, if it has any.
void draw_buttons_panel(Lab& lab);
void draw_brush_panel(Workbench& bench, ParameterEditor& editor);
// The scene's main parameters, and the evaporation and diffusion of its fields.
void draw_first_parameters(Lab& lab, ParameterEditor& editor, const SidebarPlan& plan);
void draw_other_parameters(Lab& lab, ParameterEditor& editor, const SidebarPlan& plan);

void draw_about_panel(const Simulation& simulation);
// Buttons for the shortcuts and the diagnostics.
void draw_help_panel(Workbench& bench);
void draw_capture_panel(Workbench& bench);

// The colour that the scene gives to a field, a breed or a layer.
std::optional<Colour> colour_of(const Parameters& parameters, const std::string& owner);

}  // namespace myxo
