#pragma once

#include "sim/life/rules/box.hpp"
#include "sim/life/rules/cells.hpp"
#include "sim/life/rules/rule.hpp"

namespace myxo::life {

// What a pattern file holds.
struct Pattern {
  std::optional<Rule> rule;  // It includes the bounds, and is empty if the file names no rule.
  std::uint64_t generation = 0;
  Cells cells;
  // Where Golly would put `cells`. After reading, it is the bounding box of the cells that are not dead.
  Box box;
  int highest_state = 0;

  Place place;
  std::string name;     // Empty if the file gives none.
  std::string comment;  // Only the first few lines are kept.
};

}  // namespace myxo::life
