#pragma once

#include "app/window/workbench.hpp"
#include "sim/interfaces/inspector.hpp"

namespace myxo {

// The column on the right of a world that has an Inspector: what its parts hold, and which rules are used.
class InspectorPanel {
 public:
  // It is 0 while there is no such panel.
  static float width(Workbench& bench);
  void draw(Workbench& bench);

 private:
  void read(Workbench& bench, Inspector& inspector);

  std::optional<CompartmentContents> chosen_;
  std::vector<CompartmentContents> landmarks_;
  std::uint64_t revision_ = 0;
  Throttle throttle_{0.05};
};

void draw_carpet(const Inspector& inspector);

}  // namespace myxo
