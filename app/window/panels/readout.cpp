#include "app/window/panels/readout.hpp"

#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {

void Readout::draw(Workbench& bench) {
  const std::optional<glm::dvec2> cursor = bench.toolbox.hover();
  if (!cursor) return;
  const Size world = bench.lab.simulation().size();
  const glm::dvec2 place = bench.viewport.to_world(*cursor);
  if (!Rectangle{{0, 0}, {world.width, world.height}}.contains(place)) return;

  const glm::ivec2 cell(place);
  if ((cell != cell_ || revision_ != bench.lab.revision()) && throttle_.allows(bench.alarm)) {
    cell_ = cell;
    revision_ = bench.lab.revision();
    contents_.clear();
    bench.messages.attempt([&] { contents_ = bench.lab.simulation().probe(cell); });
  }
  if (contents_.empty()) return;

  const glm::vec2 corner(bench.viewport.area().high - static_cast<double>(scaled(12)));
  const widgets::Card card("readout", {corner.x, corner.y}, {1, 1});
  widgets::text(fmt::format("Cell {}, {}", cell_.x, cell_.y), palette::faint, Font::small);
  const float right_edge = ImGui::GetCursorPosX() + scaled(170);
  for (const Measure& measure : contents_) {
    widgets::name_and_value(measure.name, readable(measure.value), right_edge);
  }
}

}  // namespace myxo
