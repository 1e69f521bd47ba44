#include "app/window/panels/explore_panel.hpp"

#include <cmath>

#include "app/window/widgets/widgets.hpp"

namespace myxo {

void toggle_variations(Variations& variations, Comparison& comparison) {
  comparison.set_open(false);
  variations.set_open(!variations.is_open());
}

void toggle_comparison(Variations& variations, Comparison& comparison) {
  variations.set_open(false);
  comparison.set_open(!comparison.is_open());
}

void ExplorePanel::draw() {
  if (!widgets::section(icon::explore, "Explore", true)) return;
  const float width =
      std::floor((ImGui::GetContentRegionAvail().x - (2 * ImGui::GetStyle().ItemSpacing.x)) / 3);
  const auto button = [&](const char* icon, const char* label, bool is_on) {
    return widgets::button(widgets::labelled(icon, label), width,
                           is_on ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal);
  };
  if (button(icon::carpet, "Variations", variations_.is_open())) toggle_variations(variations_, comparison_);
  widgets::tooltip("Find a new look among small worlds, each with a few parameters changed at random.", "M");
  ImGui::SameLine();
  if (button(icon::compare, "Compare", comparison_.is_open())) toggle_comparison(variations_, comparison_);
  widgets::tooltip("Run two settings side by side, with one seed and one camera. It restarts the run.", "C");
  ImGui::SameLine();
  if (button(icon::present, "Present", false)) visible_.toggle_presentation();
  widgets::tooltip("Show only the world, and the sliders, plots and cards that you pin.", "F5");
}

}  // namespace myxo
