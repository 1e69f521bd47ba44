#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

// A card that says what lies in the cell under the cursor.
class Readout {
 public:
  void draw(Workbench& bench);

 private:
  std::vector<Measure> contents_;
  glm::ivec2 cell_{-1, -1};
  std::uint64_t revision_ = 0;
  Throttle throttle_{0.1};
};

}  // namespace myxo
