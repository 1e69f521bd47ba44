#pragma once

#include "sim/membranes/look/packing_painter.hpp"
#include "sim/membranes/look/treemap_painter.hpp"

namespace myxo::membranes {

// Paints a colony as a dish or as a map, and spreads each step's changes over the frames until the next.
// Where membranes cannot be shown moving, the last picture fades into the new one.
class Look {
 public:
  Look(Device& device, const Parameters& parameters)
      : device_(device), parameters_(parameters), dyes_(device, parameters), dish_(device), map_(device) {}

  void start_afresh();
  void paint(const Sitting& sitting, const Canvas& canvas);
  bool is_animating() const;
  const std::optional<Legend>& legend() const { return dyes_.legend(); }

  // Of the innermost membrane at this place of the world.
  std::optional<std::uint32_t> position_at(const Sitting& sitting, glm::dvec2 place);
  // Where the membrane that was at `position` before the last change of shape is now, or its first daughter.
  std::optional<std::uint32_t> heir_of(const Tree& tree, std::uint32_t position);

 private:
  void follow(const Sitting& sitting);
  Shot shot_of(const View& view) const;
  std::string dye_settings() const;

  Device& device_;
  const Parameters& parameters_;
  Dyes dyes_;
  Dish dish_;
  Map map_;
  Kernel fade_;

  // These are of the colony as it was last followed.
  std::optional<std::uint64_t> step_;
  double seed_ = 0;
  bool is_dish_ = true;
  bool has_divided_ = false;
  std::string dyed_as_;

  float seconds_ = 0;  // Since that step.
  float duration_ = 0;
  float clock_ = 0;

  View view_;
  std::optional<Shot> shot_;  // What `picture_` shows, unless it is out of date.
  Buffer picture_;
  Buffer old_picture_;
  bool fades_ = false;
};

}  // namespace myxo::membranes
