#pragma once

#include "app/window/panels/finished_file_card.hpp"
#include "app/window/view/background_render.hpp"
#include "app/window/view/capture.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// The recording light, the progress of a render, and the file that either has made.
class RecordingCards {
 public:
  RecordingCards(Capture& capture, BackgroundRender& render, Messages& messages, CardLayout& cards,
                 WakeTimer& wake_timer)
      : capture_(capture),
        render_(render),
        cards_(cards),
        wake_timer_(wake_timer),
        finished_(messages, cards, wake_timer) {}

  void draw();

 private:
  void draw_render();

  Capture& capture_;
  BackgroundRender& render_;
  CardLayout& cards_;
  WakeTimer& wake_timer_;
  FinishedFileCard finished_;
};

}  // namespace myxo
