#include "app/window/panels/legend_card.hpp"

#include <optional>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "render/colour_maps.hpp"

namespace myxo {
namespace {

void draw_colour_bar(CardLayout& cards, const Legend& legend, const std::string& colour_map) {
  widgets::Card card(cards, "legend", {0, 1});
  const float width = card.width(scaled(220));
  const float right_edge = ImGui::GetCursorPosX() + width;
  widgets::text(as_label(legend.name), palette::text, Font::bold);
  ImGui::SameLine();
  widgets::text(legend.logarithmic ? "logarithmic" : "linear", palette::faint);

  ImGui::Dummy({width, scaled(10)});
  const ImVec2 low = ImGui::GetItemRectMin();
  const float bottom = ImGui::GetItemRectMax().y;
  const auto colour_at = [&](float fraction) {
    return widgets::packed(colour_from_linear(colour_map_at(colour_map, fraction)));
  };
  constexpr int bands = 32;
  for (int band = 0; band < bands; ++band) {
    const float from = static_cast<float>(band) / bands;
    const float to = static_cast<float>(band + 1) / bands;
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({low.x + (from * width), low.y},
                                                        {low.x + (to * width), bottom}, colour_at(from),
                                                        colour_at(to), colour_at(to), colour_at(from));
  }
  widgets::text(readable(legend.low), palette::label);
  const std::string high = readable(legend.high);
  ImGui::SameLine();
  ImGui::SetCursorPosX(right_edge - widgets::text_width(high));
  widgets::text(high, palette::label);
}

void draw_colour_key(CardLayout& cards, const Legend& legend) {
  const widgets::Card card(cards, "legend", {0, 1});
  widgets::text(as_label(legend.name), palette::text, Font::bold);
  for (const auto& [name, colour] : legend.key) {
    widgets::text(icon::dot, widgets::packed(colour));
    ImGui::SameLine();
    widgets::text(name, palette::label);
  }
}

// In the lit style, the parameters say what each colour stands for.
std::optional<Legend> key_of_colours(const Parameters& parameters) {
  Legend legend{"Key"};
  for (const Parameter& parameter : parameters.all()) {
    const auto* colour = std::get_if<Colour>(&parameter.value);
    const std::string owner = parameter.name.substr(0, parameter.name.find('.'));
    const auto is_off = [&](const char* setting) {
      return parameters.find(owner + setting) != nullptr && parameters.number(owner + setting) == 0;
    };
    const bool is_named = !parameter.label.empty() || parameter.name.ends_with(".colour");
    if (colour != nullptr && is_named && parameter.effect == Effect::view && parameters.matters(parameter) &&
        !is_off(".brightness") && !is_off(".opacity"))
      legend.key.emplace_back(as_label(parameter.label.empty() ? owner : parameter.label), *colour);
  }
  return legend.key.empty() ? std::nullopt : std::optional(legend);
}

}  // namespace

void LegendCard::draw() {
  std::optional<Legend> legend;
  scene_.messages().attempt([&] { legend = scene_.simulation().legend(); });
  if (!legend && visible_.presentation) legend = key_of_colours(scene_.parameters());
  if (legend && !legend->key.empty()) {
    if (visible_.panels || visible_.presentation) draw_colour_key(cards_, *legend);
  } else if (legend) {
    draw_colour_bar(cards_, *legend, scene_.parameters().get<std::string>("view.colour_map"));
  }
}

}  // namespace myxo
