#pragma once

#include "sim/life/rules/box.hpp"
#include "sim/life/rules/cells.hpp"
#include "sim/life/rules/rule.hpp"

namespace myxo::life {

// What a pattern file holds.
struct Pattern {
  std::optional<Rule> rule;  // With its bounds. Nothing if the file names no rule.
  std::uint64_t generation = 0;
  Cells cells;
  // Where Golly would put `cells`. A reader makes it the least box round the cells that are not dead.
  Box box;
  int highest_state = 0;

  Place place;
  std::string name;     // As the file gives it, or empty.
  std::string comment;  // The first few lines of it.
};

}  // namespace myxo::life
