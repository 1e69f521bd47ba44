#pragma once

#include "app/window/panels/layout.hpp"
#include "app/window/session/open_scene.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// A card that says what the picture's colours stand for.
class LegendCard {
 public:
  LegendCard(OpenScene& scene, const Visibility& visible, CardLayout& cards)
      : scene_(scene), visible_(visible), cards_(cards) {}

  void draw();

 private:
  OpenScene& scene_;
  const Visibility& visible_;
  CardLayout& cards_;
};

}  // namespace myxo
