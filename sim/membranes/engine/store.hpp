#pragma once

#include "sim/membranes/engine/context.hpp"
#include "sim/membranes/engine/tree.hpp"

namespace myxo::membranes {

inline constexpr std::uint32_t no_index = UINT32_MAX;

// Where each count is stored: there is a table for each label, with its columns. See records.h.
struct Layout {
  std::vector<Table> tables;
  std::vector<Column> columns;
  std::uint32_t positions = 0;
  std::uint64_t bytes = 0;
  Tiling tiling{};

  // Computes the positions, offsets and tiles from the tables' sizes and the columns' widths.
  void arrange(const Context& context);
  // Returns `no_index` if the label's table has no column for the object.
  std::uint32_t column_of(Label label, Object object) const;
};

// The multisets of all membranes, on the device.
struct Store {
  Layout layout;
  Buffer tables;
  Buffer columns;
  Buffer storage;
  std::vector<ColumnSummary> summaries;  // There is one for each column and charge.

  void adopt(Context& context, Layout fresh);
  void summarise_columns(Context& context, const Tree& tree);
  std::uint64_t total(std::uint32_t column) const;
};

// The width in bytes of the narrowest column that can hold `bound`.
unsigned width_for(const Context& context, std::uint64_t bound);

}  // namespace myxo::membranes
