#pragma once

#include "app/window/panels/curves_panel.hpp"
#include "app/window/panels/palette_menu.hpp"
#include "app/window/panels/parameter_groups.hpp"
#include "app/window/panels/parameter_rows.hpp"
#include "app/window/toolkit/file_dialog.hpp"
#include "app/window/toolkit/theme.hpp"

namespace myxo {

// The sections of the sidebar that list the scene's parameters.
class ParameterPanels {
 public:
  ParameterPanels(OpenScene& scene, RunEditor& editor, ParameterRows& rows, FileDialog& dialog)
      : scene_(scene), editor_(editor), rows_(rows), dialog_(dialog) {}

  // Draws the scene's main parameters, its curves, and the evaporation and diffusion of its fields.
  void draw_first(const ParameterGroups& groups);
  void draw_others(const ParameterGroups& groups);
  // Draws the parameters whose label, name or help has every word of the query.
  void draw_found(const std::string& query);
  // Call this once a frame. It opens the file dialog if a picture's Browse button has been pressed.
  void answer_browse_request();

 private:
  void draw_section(const char* icon, const std::string& title, const std::vector<std::string>& names,
                    ImU32 icon_colour = palette::faint);
  void draw_fields(const std::vector<std::string>& fields);
  void draw_field_table(const std::vector<std::string>& fields);
  void ask_for_picture(const std::string& parameter);

  OpenScene& scene_;
  RunEditor& editor_;
  ParameterRows& rows_;
  FileDialog& dialog_;
  PaletteMenu palettes_{scene_, editor_};
  CurvesPanel curves_{scene_, rows_};
};

}  // namespace myxo
