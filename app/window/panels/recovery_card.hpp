#pragma once

#include "app/window/session/save_controller.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// A card in a corner that offers to restore a run that was left unsaved.
class RecoveryCard {
 public:
  RecoveryCard(RecoveryOffer& offer, SaveController& saves, const IncomingScene& incoming, CardLayout& cards)
      : offer_(offer), saves_(saves), incoming_(incoming), cards_(cards) {}

  void draw();

 private:
  RecoveryOffer& offer_;
  SaveController& saves_;
  const IncomingScene& incoming_;
  CardLayout& cards_;
};

}  // namespace myxo
