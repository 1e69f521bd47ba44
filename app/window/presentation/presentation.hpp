#pragma once

#include <optional>
#include <string>

#include "app/window/presentation/pinned_cards.hpp"
#include "app/window/presentation/presentation_layout.hpp"
#include "app/window/session/run_origin.hpp"
#include "app/window/toolkit/gui.hpp"

namespace myxo {

// The presentation mode: the pinned cards, and a toolbar that shows only while the mouse is in use.
class Presentation {
 public:
  Presentation(PinnedCards& pinned, CardLayout& cards, Visibility& visible, const RunOrigin& origin,
               NativeWindow& window, Gui& gui, Messages& messages, WakeTimer& wake_timer)
      : pinned_(pinned),
        cards_(cards),
        visible_(visible),
        origin_(origin),
        window_(window),
        gui_(gui),
        messages_(messages),
        wake_timer_(wake_timer) {}

  // Call this in every frame before any card is drawn. It lets the user move cards while presenting, and
  // saves the layout when it has changed.
  void begin_frame();
  void draw_cards();
  void draw_toolbar();

 private:
  void draw_pin_menu();

  PinnedCards& pinned_;
  CardLayout& cards_;
  Visibility& visible_;
  const RunOrigin& origin_;
  NativeWindow& window_;
  Gui& gui_;
  Messages& messages_;
  WakeTimer& wake_timer_;

  std::optional<std::string> scene_;  // The scene whose layout this is. Empty unless presenting.
  PresentationLayout layout_;
  PresentationLayout saved_;
  double toolbar_hides_ = 0;
};

}  // namespace myxo
