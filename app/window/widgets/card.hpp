#pragma once

#include <string>

#include "app/window/toolkit/theme.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo::widgets {

// A panel that floats over the world and fits its contents.
class Card {
 public:
  // Puts the card as near to `anchor` as the other cards allow. It scrolls if there is too little room.
  Card(CardLayout& layout, std::string name, glm::dvec2 anchor, bool takes_clicks = false);
  // Puts the card in the middle of the window, over everything else.
  explicit Card(std::string name);
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card();

  // These return a side of the contents: `usual`, unless there is too little room or the user has chosen
  // another length. The user can resize only the sides that are asked for.
  float width(float usual);
  float height(float usual);

 private:
  void begin(ImGuiWindowFlags flags);
  void follow_drag();

  CardLayout* layout_ = nullptr;
  std::string name_;
  ImVec2 padding_;
  glm::dvec2 resizable_{0, 0};  // What `width` and `height` have returned.
};

// The width for a card's contents: `wanted`, or less if the world's area is too narrow for that.
float fitting_width(const CardLayout& layout, float wanted);

// A panel with a fixed place and square corners.
class Dock {
 public:
  Dock(const char* name, ImVec2 place, ImVec2 size, ImVec2 padding, ImU32 colour);
  Dock(const Dock&) = delete;
  Dock& operator=(const Dock&) = delete;
  ~Dock();
};

}  // namespace myxo::widgets
