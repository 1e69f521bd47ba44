#include "app/window/panels/legend_card.hpp"

#include <optional>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "render/colour_maps.hpp"

namespace myxo {
namespace {

void draw_colour_bar(CardLayout& cards, const Legend& legend, const std::string& colour_map) {
  const widgets::Card card(cards, "legend", {0, 1});
  const float width = widgets::fitting_width(cards, scaled(220));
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
  const widgets::Card card(cards, "key", {0, 1});
  widgets::text(as_label(legend.name), palette::text, Font::bold);
  for (const auto& [name, colour] : legend.key) {
    widgets::text(icon::dot, widgets::packed(colour));
    ImGui::SameLine();
    widgets::text(name, palette::label);
  }
}

}  // namespace

void LegendCard::draw() {
  std::optional<Legend> legend;
  scene_.messages().attempt([&] { legend = scene_.simulation().legend(); });
  if (legend && !legend->key.empty()) {
    if (visible_.panels) draw_colour_key(cards_, *legend);
  } else if (legend) {
    draw_colour_bar(cards_, *legend, scene_.parameters().get<std::string>("view.colour_map"));
  }
}

}  // namespace myxo
