#include "app/window/panels/palette_menu.hpp"

#include <algorithm>

#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr std::size_t most_swatches = 7;

bool draw_palette(const std::string& name, const RunEditor::Settings& colours, bool is_chosen) {
  const bool clicked = ImGui::Selectable(name.c_str(), is_chosen, 0, {scaled(260), 0});
  const std::size_t count = std::min(colours.size(), most_swatches);
  const float side = ImGui::GetTextLineHeight();
  ImVec2 low(ImGui::GetItemRectMax().x - scaled(4) - (static_cast<float>(count) * side),
             (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - side) / 2);
  for (std::size_t i = 0; i < count; ++i, low.x += side) {
    ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + side, low.y + side},
                                              widgets::packed(Colour::parse(colours[i].second).value()));
  }
  return clicked;
}

}  // namespace

void PaletteMenu::draw() {
  const Parameters& parameters = scene_.parameters();
  std::vector<std::pair<std::string, RunEditor::Settings>> choices{
      {"The scene's own", default_colours(parameters)}};
  const auto matters = [&](const auto& colour) { return parameters.matters(parameters.at(colour.first)); };
  if (std::ranges::none_of(choices.front().second, matters)) return;
  ImGui::PushID("palette");
  widgets::row_label("Palette", palette::label, widgets::usual_label_width() + scaled(24));
  widgets::tooltip("Set all the colours at once.");
  if (ImGui::IsItemVisible()) {
    for (const Palette& ready : palettes_) choices.emplace_back(ready.name, ready.applied_to(parameters));
  }
  const auto is_set = [&](const auto& colour) {
    return to_text(parameters.at(colour.first).value) == colour.second;
  };
  const auto chosen = std::ranges::find_if(
      choices, [&](const auto& choice) { return std::ranges::all_of(choice.second, is_set); });
  if (widgets::begin_menu(chosen != choices.end() ? chosen->first : "Your own",
                          ImGui::GetContentRegionAvail().x)) {
    for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
      if (draw_palette(choice->first, choice->second, choice == chosen))
        editor_.set_all(choice->second, "Palette");
    }
    ImGui::EndCombo();
  }
  ImGui::PopID();
}

}  // namespace myxo
