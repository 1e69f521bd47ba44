#pragma once

#include "sim/life/engine/board.hpp"
#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

// A pasted pattern that is waiting to be placed, with a copy on the device for painting it.
class Stamp {
 public:
  Stamp(Device& device, Cells cells, int highest_state);

  Stamp turned() const { return {*device_, pattern_.cells.turned(), pattern_.highest_state}; }
  Stamp flipped() const { return {*device_, pattern_.cells.flipped(), pattern_.highest_state}; }

  const Pattern& pattern() const { return pattern_; }
  const Board& board() const { return board_; }

 private:
  Device* device_;
  Board board_;
  Pattern pattern_;
};

}  // namespace myxo::life
