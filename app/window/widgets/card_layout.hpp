#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "render/gl/rectangle.hpp"

namespace myxo {

// Where the user has put a card.
struct CardPlace {
  glm::dvec2 corner{0, 0};  // Its top left, as a fraction of the world's area.
  glm::dvec2 size{0, 0};    // The size of its contents at scale 1. At 0, a side has its usual length.
  bool operator==(const CardPlace&) const = default;
};
using CardPlaces = std::map<std::string, CardPlace>;

// Finds places for the cards that float over the world, so that none covers another or leaves the world's
// area. The cards that are placed first in a frame get the best places.
class CardLayout {
 public:
  // `gap` is kept between two cards. A card is cut short rather than left out, but not below `least_height`.
  void begin_frame(const Rectangle& area, double gap, double least_height);

  // Returns the free place nearest to `anchor`, where {0, 0} is the top left and {1, 1} the bottom right. It
  // uses the card's size in the last frame, so a new card has no place until its second frame.
  std::optional<Rectangle> place(const std::string& name, glm::dvec2 anchor);
  void note_size(const std::string& name, glm::dvec2 size);

  // While this is not null, the user can move and resize cards, and they stay where they are put.
  void let_user_place(CardPlaces* places) { places_ = places; }
  bool lets_user_place() const { return places_ != nullptr; }
  // Its answer stays the same throughout a frame.
  bool was_placed_by_user(const std::string& name) const { return places_at_start_.contains(name); }
  glm::dvec2 size_from_user(const std::string& name) const;
  void put(const std::string& name, glm::dvec2 corner, glm::dvec2 size);

  // A card that the user is moving or resizing, as it was when the drag began.
  struct Drag {
    std::string card;
    glm::dvec2 corner;
    glm::dvec2 size;
    bool resizes = false;
  };
  std::optional<Drag>& drag() { return drag_; }

  double width() const { return area_.size().x; }
  // The height of the tallest card of this width that could still be placed whole.
  double tallest_room(double width) const;
  // The widest stretch along the top edge that no card has taken.
  double room_at_top() const;

  // Whether a card has changed its size, so that another frame is needed to show it properly.
  bool is_settling() const { return sizes_ != last_sizes_; }
  // How many cards have been cut short or left out so far in this frame.
  int overflow_count() const { return overflow_count_; }
  const std::vector<std::pair<std::string, Rectangle>>& placed() const { return placed_; }

 private:
  // The free upright strips of this width that lie against an edge, against a card, or at `left`.
  std::vector<Rectangle> free_strips(double width, double left) const;

  CardPlaces* places_ = nullptr;
  CardPlaces places_at_start_;
  std::optional<Drag> drag_;
  Rectangle area_;
  double gap_ = 0;
  double least_height_ = 0;
  int overflow_count_ = 0;
  std::vector<std::pair<std::string, Rectangle>> placed_;
  std::map<std::string, glm::dvec2> sizes_;
  std::map<std::string, glm::dvec2> last_sizes_;
};

}  // namespace myxo
