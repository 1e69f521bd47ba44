#pragma once

#include "app/window/viewport.hpp"

namespace myxo {

// The pattern that was last pasted. The simulation holds it and paints its outline, so this has the frame
// painted again whenever that would change. Without such a pattern nothing here has any effect.
class Stamp {
 public:
  Stamp(Lab& lab, Viewport& viewport) : lab_(lab), viewport_(viewport) {}

  bool exists() const { return compartment() != nullptr; }
  // Places are in cells.
  void aim(std::optional<glm::dvec2> place);
  void press(glm::dvec2 place);
  void turn();
  void flip();
  // For a new pattern or a new world, which is not yet aimed anywhere.
  void forget_aim() { aimed_at_.reset(); }

 private:
  Clipboard* compartment() const;
  void change(const std::function<void(Clipboard&)>& work);

  Lab& lab_;
  Viewport& viewport_;
  std::optional<glm::dvec2> aimed_at_;
};

}  // namespace myxo
