#include <algorithm>

#include "app/window/panels/chart.hpp"
#include "app/window/panels/measuring.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

// A row that is a button, and is lit while its plot is shown.
bool begin_row(const std::string& name, bool is_shown) {
  ImGui::PushID(name.c_str());
  const bool clicked = widgets::button("", std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                                       is_shown ? widgets::Look::chosen : widgets::Look::quiet);
  ImGui::PopID();
  return clicked;
}

void draw_measure(Workbench& bench, std::size_t measure) {
  const History& history = bench.plots.history();
  const std::string& name = history.names()[measure];
  const std::vector<double>& values = history.values(measure);
  const bool is_shown = bench.plots.is_open() && std::ranges::count(bench.plots.shown(), name) > 0;
  if (begin_row(name, is_shown)) bench.plots.toggle(name);
  const std::string label = as_label(name);
  widgets::text_in_item(label, is_shown ? palette::accent_hovered : palette::label, 0, scaled(6));
  const std::string value = readable(values.back());
  widgets::text_in_item(value, palette::text, 1, scaled(6));

  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float left = low.x + std::max(scaled(140), widgets::text_width(label) + scaled(14));
  const float right = high.x - std::max(scaled(90), widgets::text_width(value) + scaled(14));
  if (ImGui::IsItemVisible() && right - left > scaled(20) && values.size() > 1) {
    const auto [least, most] = finite_range(values);
    const Chart spark{{left, low.y + scaled(5)},
                      {right, high.y - scaled(5)},
                      Scale::over_steps(history.steps().front(), history.steps().back(), 1),
                      Scale::over(least, most, 1)};
    spark.draw_line(history.steps(), values, colour_of_measure(bench.lab.parameters(), name));
  }
  widgets::tooltip(is_shown ? "Click to take its plot away." : "Click to plot it.",
                   "P shows or hides the plots");
}

void draw_histogram_choice(Plots& plots, const std::string& name) {
  const bool is_shown = plots.is_open() && plots.histogram_name() == name;
  if (begin_row(name, is_shown)) plots.toggle_histogram(name);
  widgets::text_in_item(as_label(name), is_shown ? palette::accent_hovered : palette::label, 0, scaled(6));
  widgets::text_in_item(widgets::labelled(icon::histogram, "Histogram"), palette::faint, 1, scaled(6));
}

}  // namespace

unsigned colour_of_measure(const Parameters& parameters, const std::string& name) {
  const std::optional<Colour> own = colour_of(parameters, name.substr(0, name.find('.')));
  // Walls and nests are too dark to be seen on a panel.
  const bool is_bright = own && (0.3F * own->red) + (0.6F * own->green) + (0.1F * own->blue) > 0.4F;
  return is_bright ? widgets::packed(*own) : palette::accent;
}

void draw_measures_panel(Workbench& bench) {
  if (widgets::section(icon::measures, "Measures", false)) draw_measure_list(bench);
}

void draw_measure_list(Workbench& bench) {
  bench.plots.want_readings();
  const History& history = bench.plots.history();
  if (history.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, scaled(1)});
  ImGui::PushID("measures");
  for (std::size_t measure = 0; measure < history.names().size(); ++measure) draw_measure(bench, measure);
  ImGui::PopID();
  if (const Statistics* statistics = bench.lab.simulation().statistics()) {
    ImGui::PushID("histograms");
    for (const std::string& name : statistics->histogram_names()) draw_histogram_choice(bench.plots, name);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
}

}  // namespace myxo
