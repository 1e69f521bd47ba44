#include "app/window/panels/carpet_panel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"
#include "render/colour_maps.hpp"

namespace myxo {
namespace {

// Returns "Step 7" or "Steps 5 to 8". The numbers count from 1.
std::string span_text(std::string_view name, std::uint64_t first, std::uint64_t last) {
  if (first == last) return fmt::format("{} {}", name, grouped(first));
  return fmt::format("{}s {} to {}", name, grouped(first), grouped(last));
}

void describe(const Inspector& inspector, std::size_t column, std::size_t row) {
  const Carpet& carpet = inspector.carpet();
  const Carpet::Entry& entry = carpet.at(column, row);
  const std::uint64_t steps = carpet.steps_in_a_column();
  const std::size_t first = row * carpet.rules_in_a_row();
  const std::size_t end = std::min(first + carpet.rules_in_a_row(), carpet.rules());
  const std::string rule = inspector.rule_text(entry.uses > 0 ? entry.busiest : first);
  widgets::tooltip(fmt::format("{}{}\n{} use{}", end - first > 1 ? "Such as " : "", rule,
                               readable(entry.uses), entry.uses == 1 ? "" : "s"),
                   fmt::format("{}, {}", span_text("Step", (column * steps) + 1, (column + 1) * steps),
                               span_text("rule", first + 1, end)));
}

}  // namespace

// Time runs to the right, and the rules run down in the order of their file.
void draw_carpet(const Inspector& inspector) {
  const Carpet& carpet = inspector.carpet();
  const glm::vec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), scaled(144));
  ImGui::InvisibleButton("carpet", {size.x, size.y});
  const glm::vec2 corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::background);

  // The room for columns doubles when it is full, so that the columns seldom move.
  const std::size_t room = std::bit_ceil(std::max<std::size_t>(carpet.columns(), 16));
  const glm::vec2 pitch = size / glm::vec2(room, std::max<std::size_t>(carpet.rows(), 1));
  const auto place_of = [&](std::size_t column, std::size_t row) {
    const glm::vec2 place = glm::round(corner + glm::vec2(column, row) * pitch);
    return ImVec2(place.x, place.y);
  };
  std::array<ImU32, 32> shades{};
  for (std::size_t shade = 0; shade < shades.size(); ++shade)
    shades.at(shade) = widgets::packed(colour_from_linear(
        colour_map_at("magma", std::lerp(0.3F, 1.0F, static_cast<float>(shade) / (shades.size() - 1)))));
  const double scale = (shades.size() - 1) / std::log(std::max(carpet.most_uses(), 2.0));
  for (std::size_t column = 0; column < carpet.columns(); ++column) {
    for (std::size_t row = 0; row < carpet.rows(); ++row) {
      if (const double uses = carpet.at(column, row).uses; uses > 0)
        canvas.AddRectFilled(place_of(column, row), place_of(column + 1, row + 1),
                             shades.at(std::lround(std::log(uses) * scale)));
    }
  }

  if (ImGui::IsItemHovered()) {
    const glm::vec2 mouse = (glm::vec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - corner) / pitch;
    const auto column = static_cast<std::size_t>(mouse.x);
    const auto row = static_cast<std::size_t>(mouse.y);
    if (column < carpet.columns() && row < carpet.rows()) {
      canvas.AddRect(place_of(column, row), place_of(column + 1, row + 1), palette::accent_hovered);
      describe(inspector, column, row);
    }
  }
  widgets::text(fmt::format("{} rules down, {} steps across", grouped(carpet.rules()),
                            grouped(room * carpet.steps_in_a_column())),
                palette::faint, Font::small);
}

}  // namespace myxo
