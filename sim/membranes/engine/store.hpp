#pragma once

#include "sim/membranes/engine/context.hpp"

namespace myxo::membranes {

// Where every count lies: a table for each label, and its columns. See records.h.
struct Layout {
  std::vector<Table> tables;
  std::vector<Column> columns;
  std::uint32_t positions = 0;
  std::uint64_t bytes = 0;
  Tiling tiling{};

  // Works out all else from the tables' rows and columns, and the columns' widths.
  void arrange(const Workshop& workshop);
  // `nothing` if there is none.
  std::uint32_t column_of(Label label, Object object) const;
};

// The contents of all membranes.
struct Store {
  Layout layout;
  Buffer tables;
  Buffer columns;
  Buffer cells;
  std::vector<Census> census;  // For each column and charge.

  void adopt(Workshop& workshop, Layout fresh);
  void take_census(Workshop& workshop, const Tree& tree, Buffer& scratch);
  std::uint64_t total(std::uint32_t column) const;
};

// The narrowest column that holds `bound`.
unsigned width_for(const Workshop& workshop, std::uint64_t bound);

}  // namespace myxo::membranes
