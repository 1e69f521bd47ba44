#pragma once

#include "app/window/session/plots.hpp"

namespace myxo {

// Lists every measure with its history, and every histogram. A click on a row shows or hides its plot.
class MeasuresPanel {
 public:
  MeasuresPanel(OpenScene& scene, Plots& plots) : scene_(scene), plots_(plots) {}

  // Draws the list as a section of the sidebar.
  void draw();
  void draw_list();

 private:
  void draw_measure(std::size_t measure);

  OpenScene& scene_;
  Plots& plots_;
};

}  // namespace myxo
