#pragma once

#include "app/window/explore/comparison.hpp"
#include "app/window/explore/world_copy.hpp"
#include "app/window/toolkit/input.hpp"
#include "app/window/view/viewport.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// Shows the held world of a comparison to the left of the scene's own, each under a card of its values.
class ComparisonPanel {
 public:
  ComparisonPanel(Device& device, OpenScene& scene, Comparison& comparison, Viewport& viewport,
                  CardLayout& cards, bool interop)
      : scene_(scene),
        comparison_(comparison),
        viewport_(viewport),
        cards_(cards),
        picture_(device, interop) {}

  // Returns the part of the world's area that the scene's own world gets.
  Rectangle share(const Rectangle& area);
  // Moves a cursor that is over the held world to the same cell of the scene's own, so that the tools work on
  // either side.
  Input over_own_world(Input input);
  void draw_cards();
  // Call this after the scene's own world has been painted.
  void draw_held_world(double seconds);

 private:
  void draw_values(const Parameters& values, const std::vector<std::string>& names, float width);

  OpenScene& scene_;
  Comparison& comparison_;
  Viewport& viewport_;
  CardLayout& cards_;
  CopyPicture picture_;
  Rectangle left_;
  double shift_ = 0;  // How far the cursor is moved. It stays the same for as long as a button is down.
  int buttons_down_ = 0;
};

}  // namespace myxo
