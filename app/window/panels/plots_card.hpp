#pragma once

#include <imgui.h>

#include "app/window/panels/measures_panel.hpp"
#include "app/window/view/viewport.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// A card with the plots of the chosen measures, and the chosen histogram.
class PlotsCard {
 public:
  PlotsCard(OpenScene& scene, Plots& plots, const Viewport& viewport, MeasuresPanel& measures,
            CardLayout& cards)
      : scene_(scene), plots_(plots), viewport_(viewport), measures_(measures), cards_(cards) {}

  void draw();
  // Draws these plots in the current card. They share their steps, so the cursor reads them all at once.
  // Returns the step that is read.
  std::uint64_t draw_plots(const std::vector<std::string>& shown, ImVec2 size);

 private:
  void draw_measure_menu(ImVec2 corner);

  OpenScene& scene_;
  Plots& plots_;
  const Viewport& viewport_;
  MeasuresPanel& measures_;
  CardLayout& cards_;
};

}  // namespace myxo
