#pragma once

#include <string>
#include <vector>

#include "app/window/panels/brush_panel.hpp"
#include "app/window/panels/buttons_panel.hpp"
#include "app/window/panels/curves_panel.hpp"
#include "app/window/panels/legend_card.hpp"
#include "app/window/panels/plots_card.hpp"
#include "app/window/panels/run_panel.hpp"

namespace myxo {

// The cards that a presentation can show. Each is known by its kind and, after a space, by what it shows.
class PinnedCards {
 public:
  struct Panels {
    RunPanel& run;
    ParameterRows& rows;
    ButtonsPanel& buttons;
    BrushPanel& brushes;
    PlotsCard& plots;
    LegendCard& legend;
  };
  struct Offer {
    std::string group;
    std::string card;
    std::string label;
  };

  PinnedCards(OpenScene& scene, Plots& plots, CardLayout& cards, Panels panels)
      : scene_(scene), plots_(plots), cards_(cards), panels_(panels), curves_(scene, panels.rows) {}

  // All that the open scene has, group by group.
  std::vector<Offer> offers();
  // The controls, the legend, the main parameters, the curves and the plots that are open.
  std::vector<std::string> usual();
  // Does nothing if the scene has no such card.
  void draw(const std::string& card);

 private:
  void draw_controls();
  void draw_slider(const std::string& card, const std::string& name);
  void draw_curve_card(const std::string& card, const std::string& name);
  void draw_plot(const std::string& card, const std::string& name, bool is_histogram);

  OpenScene& scene_;
  Plots& plots_;
  CardLayout& cards_;
  Panels panels_;
  CurvesPanel curves_;
};

}  // namespace myxo
