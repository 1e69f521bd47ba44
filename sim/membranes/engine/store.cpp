#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {
namespace {

std::uint32_t words_in(const Table& table) {
  return (table.rows + word_rows - 1) / word_rows;
}

}  // namespace

void Layout::arrange(const Context& context) {
  std::uint64_t words = 0;
  for (const Table& table : tables) words += std::uint64_t{words_in(table)} * table.columns;
  tiling = context.tiling_for(words);
  tiling.bound = tables.size();
  const std::uint32_t tile_words = tiling.lanes * tiling.each;
  positions = 0;
  bytes = 0;
  for (Table& table : tables) {
    const std::uint32_t padded_rows = words_in(table) * word_rows;
    table.first = std::exchange(positions, positions + padded_rows);
    table.first_tile = tiling.tiles;
    tiling.tiles += (words_in(table) + tile_words - 1) / tile_words * table.columns;
    for (Column& column : std::span(columns).subspan(table.first_column, table.columns))
      column.offset = std::exchange(bytes, bytes + (std::uint64_t{padded_rows} * column.width));
  }
}

std::uint32_t Layout::column_of(Label label, Object object) const {
  const auto own = std::span(columns).subspan(tables[label].first_column, tables[label].columns);
  const auto found = std::ranges::lower_bound(own, object, {}, &Column::object);
  if (found == own.end() || found->object != object) return no_index;
  return tables[label].first_column + (found - own.begin());
}

void Store::adopt(Context& context, Layout fresh) {
  layout = std::move(fresh);
  context.device().upload(tables, layout.tables);
  context.device().upload(columns, layout.columns);
}

void Store::summarise_columns(Context& context, const Tree& tree) {
  const std::size_t count = layout.columns.size() * charge_count;
  Buffer& scratch = context.scratch(count * sizeof(ColumnSummary));
  context.launch_tiles("summarise_columns", layout.tiling, tables, columns, storage, tree.charges, scratch);
  summaries = scratch.read<ColumnSummary>(count);
}

std::uint64_t Store::total(std::uint32_t column) const {
  std::uint64_t sum = 0;
  for (const ColumnSummary& part : std::span(summaries).subspan(column * charge_count, charge_count))
    sum += part.total;
  return sum;
}

unsigned width_for(const Context& context, std::uint64_t bound) {
  return context.is_plain() ? 8 : std::bit_ceil((static_cast<unsigned>(std::bit_width(bound)) + 7) / 8);
}

}  // namespace myxo::membranes
