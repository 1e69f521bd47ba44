#include "app/window/panels/overlays.hpp"

#include "app/window/panels/message_cards.hpp"

namespace myxo {

void Overlays::draw(const Rectangle& world, Size window, bool shows_world) {
  // If the panels leave hardly any of the world, only what must be seen is shown, and it lies over them.
  const bool has_room = world.size().x >= scaled(170) && world.size().y >= scaled(70);
  const Rectangle area = has_room ? world : Rectangle{{0, 0}, {window.width, window.height}};
  const double margin = scaled(12);
  layout_.begin_frame({area.low + margin, area.high - margin}, scaled(6), scaled(70));

  messages_.expire(wake_timer_);
  const bool messages_go_first = messages_go_first_ && !messages_.all().empty();
  cards_.recording.draw();
  if (messages_go_first) draw_messages(layout_, messages_);
  const bool shows_cards = has_room && shows_world;
  if (shows_cards) {
    cards_.draw_pinned();
    cards_.answer.draw();
    cards_.comparison.draw_cards();
    if (visible_.panels || visible_.presentation) cards_.agent.draw();
    if (visible_.panels) cards_.plots.draw();
  }
  cards_.recovery.draw();
  messages_go_first_ = messages_go_first || !draw_messages(layout_, messages_);
  if (shows_cards && !visible_.presentation) cards_.legend.draw();
  if (shows_cards && visible_.panels) cards_.readout.draw();
  cards_.draw_presentation_toolbar();
  if (layout_.is_settling() || messages_go_first_ != messages_go_first) wake_timer_.wake_at(now());
}

}  // namespace myxo
