#pragma once

#include "app/window/view/background_render.hpp"
#include "app/window/view/capture.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// The recording light, and the progress of a render.
class RecordingCards {
 public:
  RecordingCards(const Capture& capture, BackgroundRender& render, CardLayout& cards, WakeTimer& wake_timer)
      : capture_(capture), render_(render), cards_(cards), wake_timer_(wake_timer) {}

  void draw();

 private:
  const Capture& capture_;
  BackgroundRender& render_;
  CardLayout& cards_;
  WakeTimer& wake_timer_;
};

}  // namespace myxo
