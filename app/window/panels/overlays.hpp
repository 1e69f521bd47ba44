#pragma once

#include "app/window/panels/readout.hpp"

namespace myxo {

// All that floats over the world.
class Overlays {
 public:
  void draw(Workbench& bench);

 private:
  Readout readout_;
  // Messages keep out of the way of the other cards, unless that would hide them.
  bool messages_go_first_ = false;
};

// The recording light, and the progress of a render.
void draw_recording_cards(Workbench& bench);
void draw_shortcuts_sheet(Workbench& bench);

}  // namespace myxo
