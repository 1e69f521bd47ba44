#pragma once

#include "app/window/session/open_scene.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// Says what a world has computed, once it has halted, in letters that can be read across a room.
class AnswerCard {
 public:
  AnswerCard(OpenScene& scene, CardLayout& cards) : scene_(scene), cards_(cards) {}

  void draw();

 private:
  OpenScene& scene_;
  CardLayout& cards_;
  std::optional<std::string> answer_;
  std::uint64_t revision_ = 0;
};

}  // namespace myxo
