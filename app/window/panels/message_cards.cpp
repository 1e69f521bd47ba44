#include "app/window/panels/message_cards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {

bool draw_messages(CardLayout& cards, Messages& messages) {
  // In the order of Message::Kind.
  constexpr std::array<std::pair<const char*, ImU32>, 4> symbols{{{icon::done, palette::accent},
                                                                  {icon::about, palette::note},
                                                                  {icon::warning, palette::caution},
                                                                  {icon::warning, palette::alert}}};
  // Messages go between the cards at the top if there is room, and otherwise below them.
  const double room = cards.room_at_top() >= scaled(320) ? cards.room_at_top() : cards.width();
  const float width = std::clamp(static_cast<float>(room) - scaled(88), scaled(40), scaled(560));
  const int overflow_count = cards.overflow_count();
  std::optional<std::string> dismissed;
  int count = 0;
  for (const Message& message : messages.all()) {
    const widgets::Card card(cards, fmt::format("message {}", count++), {0.5, 0}, true);
    ImGui::AlignTextToFramePadding();
    const auto& [symbol, colour] = symbols.at(static_cast<std::size_t>(message.kind));
    widgets::text(symbol, colour);
    ImGui::SameLine(0, scaled(10));
    // A compiler's errors can run to pages, and the first of them is the one that matters.
    constexpr std::size_t longest = 1200;
    widgets::paragraph(message.text.size() > longest
                           ? std::string(first_bytes(message.text, longest)) + "\u2026"
                           : message.text,
                       palette::text, Font::regular, width);
    ImGui::SameLine(0, scaled(10));
    if (widgets::button(icon::close, 0, widgets::ButtonStyle::quiet)) dismissed = message.text;
    widgets::tooltip("Dismiss.", "Esc");
  }
  if (dismissed) messages.dismiss(*dismissed);
  return cards.overflow_count() == overflow_count;
}

}  // namespace myxo
