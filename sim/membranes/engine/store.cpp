#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {
namespace {

std::uint32_t words_in(const Table& table) {
  return (table.rows + word_rows - 1) / word_rows;
}

}  // namespace

void Layout::arrange(const Workshop& workshop) {
  std::uint64_t words = 0;
  for (const Table& table : tables) words += std::uint64_t{words_in(table)} * table.columns;
  tiling = workshop.tiling_for(words);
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
  if (found == own.end() || found->object != object) return nothing;
  return tables[label].first_column + (found - own.begin());
}

void Store::adopt(Workshop& workshop, Layout fresh) {
  layout = std::move(fresh);
  workshop.upload(tables, layout.tables);
  workshop.upload(columns, layout.columns);
}

void Store::take_census(Workshop& workshop, const Tree& tree, Buffer& scratch) {
  const std::size_t count = layout.columns.size() * charge_count;
  workshop.clear(scratch, count * sizeof(Census));
  workshop.launch_tiles("take_census", layout.tiling, tables, columns, cells, tree.charges, scratch);
  census = scratch.read<Census>(count);
}

std::uint64_t Store::total(std::uint32_t column) const {
  std::uint64_t sum = 0;
  for (const Census& part : std::span(census).subspan(column * charge_count, charge_count)) sum += part.total;
  return sum;
}

unsigned width_for(const Workshop& workshop, std::uint64_t bound) {
  return workshop.is_plain() ? 8 : std::bit_ceil((static_cast<unsigned>(std::bit_width(bound)) + 7) / 8);
}

}  // namespace myxo::membranes
