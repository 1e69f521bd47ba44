#pragma once

#include "app/window/explore/comparison.hpp"
#include "app/window/explore/variations.hpp"
#include "app/window/panels/layout.hpp"

namespace myxo {

// The variations and a comparison each need the whole of the world's area, so opening one closes the other.
void toggle_variations(Variations& variations, Comparison& comparison);
void toggle_comparison(Variations& variations, Comparison& comparison);

// The sidebar's buttons for variations, a comparison and the presentation mode.
class ExplorePanel {
 public:
  ExplorePanel(Variations& variations, Comparison& comparison, Visibility& visible)
      : variations_(variations), comparison_(comparison), visible_(visible) {}

  void draw();

 private:
  Variations& variations_;
  Comparison& comparison_;
  Visibility& visible_;
};

}  // namespace myxo
