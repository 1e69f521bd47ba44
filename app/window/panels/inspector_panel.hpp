#pragma once

#include "app/window/panels/layout.hpp"
#include "app/window/session/open_scene.hpp"
#include "sim/interfaces/inspector.hpp"

namespace myxo {

// The column on the right of a world that has an Inspector. It shows what the compartments hold, and which
// rules are used.
class InspectorPanel {
 public:
  InspectorPanel(OpenScene& scene, const Visibility& visible, WakeTimer& wake_timer)
      : scene_(scene), visible_(visible), wake_timer_(wake_timer) {}

  // The width is zero while there is no such panel.
  float width() const;
  void draw();

 private:
  void read(Inspector& inspector);
  void draw_compartment(Inspector& inspector, const CompartmentContents& compartment);

  OpenScene& scene_;
  const Visibility& visible_;
  WakeTimer& wake_timer_;
  std::optional<CompartmentContents> chosen_;
  std::vector<CompartmentContents> fixed_compartments_;
  std::uint64_t revision_ = 0;
  Throttle throttle_{0.05};
};

}  // namespace myxo
