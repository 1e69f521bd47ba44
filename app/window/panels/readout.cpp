#include "app/window/panels/readout.hpp"

#include <limits>

#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {

void Readout::draw(Workbench& bench) {
  const std::optional<glm::dvec2> cursor = bench.toolbox.hover();
  if (!cursor) return;
  const Region bounds = bench.lab.simulation().bounds();
  const glm::dvec2 place = glm::floor(bench.viewport.to_world(*cursor));
  // Open ground goes on further than a probe can count.
  const glm::dvec2 reach(std::numeric_limits<int>::max());
  if (!Rectangle{bounds.low, bounds.high}.within({-reach, reach}).contains(place)) return;

  const glm::ivec2 cell(place);
  if ((cell != cell_ || revision_ != bench.lab.revision()) && throttle_.allows(bench.alarm)) {
    cell_ = cell;
    revision_ = bench.lab.revision();
    contents_.clear();
    bench.messages.attempt([&] { contents_ = bench.lab.simulation().probe(cell); });
  }
  if (contents_.empty()) return;

  const widgets::Card card(bench.cards, "readout", {1, 1});
  const glm::i64vec2 in_files = bench.lab.simulation().origin() + glm::i64vec2(cell_);
  widgets::text(fmt::format("Cell {}, {}", in_files.x, in_files.y), palette::faint, Font::small);
  const float right_edge = ImGui::GetCursorPosX() + widgets::fitting_width(bench.cards, scaled(170));
  for (const Measure& measure : contents_) {
    widgets::name_and_value(as_label(measure.name), readable(measure.value), right_edge);
  }
}

}  // namespace myxo
