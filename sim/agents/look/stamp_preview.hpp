#pragma once

#include "compute/device.hpp"
#include "sim/agents/formats/creature_cells.hpp"
#include "sim/canvas.hpp"

namespace myxo::agents {

// Paints a stamp over a finished frame, where a click would put it.
class StampPreview {
 public:
  explicit StampPreview(Device& device) : device_(device) {}

  void paint(const std::shared_ptr<const CreatureCells>& cells, glm::ivec2 corner, const Canvas& canvas);

 private:
  Device& device_;
  std::optional<Kernel> paint_stamp_;  // Most runs never need it, so it is compiled on first use.
  std::shared_ptr<const CreatureCells> uploaded_;
  Buffer levels_;
};

}  // namespace myxo::agents
