#pragma once

#include "app/window/view/agent_tracker.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// A card that shows the state of the selected agent.
class AgentCard {
 public:
  AgentCard(OpenScene& scene, AgentTracker& tracker, CardLayout& cards)
      : scene_(scene), tracker_(tracker), cards_(cards) {}

  void draw();

 private:
  OpenScene& scene_;
  AgentTracker& tracker_;
  CardLayout& cards_;
};

}  // namespace myxo
