#pragma once

#include "app/window/view/tool_controller.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// A card that says what lies in the cell under the cursor.
class CellReadout {
 public:
  CellReadout(OpenScene& scene, const Viewport& viewport, const ToolController& tools, CardLayout& cards,
              WakeTimer& wake_timer)
      : scene_(scene), viewport_(viewport), tools_(tools), cards_(cards), wake_timer_(wake_timer) {}

  void draw();

 private:
  OpenScene& scene_;
  const Viewport& viewport_;
  const ToolController& tools_;
  CardLayout& cards_;
  WakeTimer& wake_timer_;
  std::vector<Measure> contents_;
  glm::ivec3 cell_{-1};
  std::uint64_t revision_ = 0;
  Throttle throttle_{0.1};
};

}  // namespace myxo
