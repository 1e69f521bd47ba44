#include "app/window/presentation/pinned_cards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/window/panels/histogram_chart.hpp"
#include "app/window/panels/notes.hpp"
#include "app/window/panels/parameter_groups.hpp"
#include "app/window/panels/scene_colours.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"
#include "sim/parameters/picture_parameters.hpp"

namespace myxo {
namespace {

constexpr float usual_card_width = 312;

}  // namespace

std::vector<PinnedCards::Offer> PinnedCards::offers() {
  Simulation& simulation = scene_.simulation();
  std::vector<Offer> all{{"Cards", "controls", "Title and controls"}};
  if (has_notes(simulation)) all.push_back({"Cards", "notes", "Notes"});
  all.push_back({"Cards", "legend", "Legend"});
  if (!simulation.buttons().empty()) all.push_back({"Cards", "buttons", "Buttons"});
  if (!simulation.brushes().empty()) all.push_back({"Cards", "brushes", "Brushes"});
  for (const std::string& name : curves_.names()) all.push_back({"Curves", "curve " + name, as_label(name)});
  plots_.request_samples();
  for (const std::string& name : plots_.history().names()) {
    if (histogram_of_bin(name).empty()) all.push_back({"Plots", "plot " + name, as_label(name)});
  }
  if (const Statistics* statistics = simulation.statistics()) {
    for (const std::string& name : statistics->histogram_names())
      all.push_back({"Histograms", "histogram " + name, as_label(name)});
  }
  const Parameters& parameters = scene_.parameters();
  const ParameterGroups groups(parameters);
  std::vector<std::string> common{"view.speed", "seed"};
  for (const std::string& field : groups.fields)
    common.insert(common.end(), {field + ".evaporation", field + ".diffusion"});
  for (const Parameter& parameter : parameters.all()) {
    if (is_picture_parameter(parameter.name)) common.push_back(parameter.name);
  }
  for (const auto& names :
       {groups.main, common, groups.rules, groups.world, groups.breeds, groups.planes, groups.view}) {
    for (const std::string& name : names) {
      if (parameters.matters(parameters.at(name)))
        all.push_back({"Sliders", "slider " + name, label_of(parameters.at(name))});
    }
  }
  return all;
}

std::vector<std::string> PinnedCards::usual() {
  std::vector<std::string> cards{"controls", "legend"};
  for (const std::string& name : ParameterGroups(scene_.parameters()).main) cards.push_back("slider " + name);
  for (const std::string& name : curves_.names()) cards.push_back("curve " + name);
  if (!plots_.is_open()) return cards;
  for (const std::string& name : plots_.shown()) cards.push_back("plot " + name);
  if (!plots_.histogram_name().empty()) cards.push_back("histogram " + plots_.histogram_name());
  return cards;
}

void PinnedCards::draw(const std::string& card) {
  const std::string kind = card.substr(0, card.find(' '));
  const std::string name = card.substr(std::min(kind.size() + 1, card.size()));
  const auto in_card = [&](glm::dvec2 anchor, const std::function<void()>& draw_contents) {
    widgets::Card frame(cards_, card, anchor, true);
    frame.width(scaled(usual_card_width));
    draw_contents();
  };
  if (kind == "controls") in_card({0, 0}, [&] { draw_controls(); });
  if (kind == "notes") in_card({1, 0}, [&] { draw_notes(scene_.simulation()); });
  if (kind == "buttons" && !scene_.simulation().buttons().empty())
    in_card({0, 0}, [&] { panels_.buttons.draw(); });
  if (kind == "brushes" && !scene_.simulation().brushes().empty())
    in_card({0, 1}, [&] { panels_.brushes.draw(); });
  if (kind == "legend") panels_.legend.draw();
  if (kind == "slider") draw_slider(card, name);
  if (kind == "curve") draw_curve_card(card, name);
  if (kind == "plot" || kind == "histogram") draw_plot(card, name, kind == "histogram");
}

void PinnedCards::draw_controls() {
  const Simulation& simulation = scene_.simulation();
  widgets::paragraph(simulation.title(), palette::text, Font::title);
  widgets::text(fmt::format("{} {}", simulation.step_name(), grouped(simulation.steps_done())),
                palette::label);
  panels_.run.draw_buttons(false);
}

void PinnedCards::draw_slider(const std::string& card, const std::string& name) {
  const Parameter* parameter = scene_.parameters().find(name);
  if (parameter == nullptr || !scene_.parameters().matters(*parameter)) return;
  widgets::Card frame(cards_, card, {0, 0}, true);
  frame.width(scaled(usual_card_width));
  panels_.rows.rows({name});
}

void PinnedCards::draw_curve_card(const std::string& card, const std::string& name) {
  if (std::ranges::count(curves_.names(), name) == 0) return;
  widgets::Card frame(cards_, card, {1, 1}, true);
  curves_.draw_one(name, {frame.width(scaled(usual_card_width)), frame.height(scaled(140))});
}

void PinnedCards::draw_plot(const std::string& card, const std::string& name, bool is_histogram) {
  plots_.request_samples();
  const Histogram* histogram = is_histogram ? plots_.request_histogram(name) : nullptr;
  if (is_histogram ? histogram == nullptr : std::ranges::count(plots_.history().names(), name) == 0) return;
  widgets::Card frame(cards_, card, {1, 1}, true);
  const ImVec2 size(frame.width(scaled(usual_card_width)), frame.height(scaled(110)));
  if (is_histogram)
    return draw_histogram(*histogram, name, colour_of_measure(scene_.parameters(), name), size);
  panels_.plots.draw_plots({name}, size);
}

}  // namespace myxo
