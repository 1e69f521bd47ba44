#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {

void MeasuresPanel::draw(Workbench& bench) {
  // Measuring reads the whole world, so the section starts closed and costs nothing while it is.
  if (!widgets::section(icon::measures, "Measures", false)) return;
  if (revision_ != bench.lab.revision() && throttle_.allows(bench.alarm)) {
    revision_ = bench.lab.revision();
    measures_.clear();
    bench.messages.attempt([&] { measures_ = bench.lab.simulation().measures(); });
    throttle_.finish();
  }
  const float right_edge = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  for (const Measure& measure : measures_) {
    widgets::name_and_value(measure.name, readable(measure.value), right_edge);
  }
}

}  // namespace myxo
