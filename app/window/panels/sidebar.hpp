#pragma once

#include "app/window/panels/panels.hpp"

namespace myxo {

// The column of controls. The scene, the run and recording stay in place, and what lies between scrolls.
class Sidebar {
 public:
  static float width();
  void draw(Workbench& bench);

 private:
  void draw_sections(Workbench& bench);

  ScenePanel scenes_;
  ParameterEditor editor_;
  std::uint64_t openings_ = 0;
};

}  // namespace myxo
