#pragma once

#include "app/window/panels/agent_card.hpp"
#include "app/window/panels/answer_card.hpp"
#include "app/window/panels/cell_readout.hpp"
#include "app/window/panels/comparison_panel.hpp"
#include "app/window/panels/legend_card.hpp"
#include "app/window/panels/plots_card.hpp"
#include "app/window/panels/recording_cards.hpp"
#include "app/window/panels/recovery_card.hpp"

namespace myxo {

// Draws the cards that float over the world, in the order in which they get their places.
class Overlays {
 public:
  struct Cards {
    RecordingCards& recording;
    AgentCard& agent;
    PlotsCard& plots;
    RecoveryCard& recovery;
    AnswerCard& answer;
    LegendCard& legend;
    CellReadout& readout;
    ComparisonPanel& comparison;
    std::function<void()> draw_pinned;
    std::function<void()> draw_presentation_toolbar;
  };

  Overlays(Messages& messages, const Visibility& visible, CardLayout& layout, WakeTimer& wake_timer,
           Cards cards)
      : messages_(messages),
        visible_(visible),
        layout_(layout),
        wake_timer_(wake_timer),
        cards_(std::move(cards)) {}

  void draw(const Rectangle& world, Size window, bool shows_world);

 private:
  Messages& messages_;
  const Visibility& visible_;
  CardLayout& layout_;
  WakeTimer& wake_timer_;
  Cards cards_;
  // Messages keep out of the way of the other cards, unless that would hide them.
  bool messages_go_first_ = false;
};

}  // namespace myxo
