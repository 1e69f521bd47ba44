#pragma once

#include "app/window/workbench.hpp"

namespace myxo {

float status_line_height();

// The strip along the bottom: the step, the world's headline, the rates and the device.
class StatusLine {
 public:
  void draw(Workbench& bench);

 private:
  void read_headline(Workbench& bench);

  std::optional<Measure> headline_;
  std::uint64_t revision_ = 0;
  Throttle throttle_{0.2};
};

}  // namespace myxo
