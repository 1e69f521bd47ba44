#pragma once

#include "app/window/toolkit/messages.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// Draws a card for each message, and returns whether there was room for them all.
bool draw_messages(CardLayout& cards, Messages& messages);

}  // namespace myxo
