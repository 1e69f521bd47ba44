#include "app/window/panels/answer_card.hpp"

#include <utility>

#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"
#include "sim/interfaces/inspector.hpp"

namespace myxo {

void AnswerCard::draw() {
  const Inspector* inspector = scene_.simulation().inspector();
  if (std::exchange(revision_, scene_.revision()) != scene_.revision())
    answer_ = inspector != nullptr ? inspector->answer() : std::nullopt;
  if (!answer_) return;
  const widgets::Card card(cards_, "answer", {0.5, 1});
  widgets::text(fmt::format("Halted at step {}", grouped(scene_.simulation().steps_done())), palette::accent);
  widgets::paragraph(*answer_, palette::text, Font::title, widgets::fitting_width(cards_, scaled(640)));
}

}  // namespace myxo
